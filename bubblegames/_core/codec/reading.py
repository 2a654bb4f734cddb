"""Plain JSON values into typed ones: strict about meaning, lenient about spelling."""

import enum
from collections.abc import Callable, Iterable
from typing import Any

import cattrs

from bubblegames._core import shapes
from bubblegames._core.errors import InvalidInput, invalid
from bubblegames._core.faults import Faults, field_of
from bubblegames._core.limits import FORMAT, MAX_SEED
from bubblegames._core.typecheck import is_plain, scalar_fault, too_many
from bubblegames._core.words import fold_keyword, shown, unknown

Hook = Callable[[Any, Any], Any]
_SEED_DIGITS = len(str(MAX_SEED))


def read(data: object, hint: Any) -> Any:
    return _converter.structure(data, hint)


def _mismatch(data: object, hint: object) -> InvalidInput:
    return invalid("", f"expected {shapes.wanted(hint)}, not {'null' if data is None else shown(data)}")


def _read_plain(data: object, hint: object) -> object:
    """A scalar, a seed, an enum or a literal."""
    match shapes.shape(hint):
        case shapes.Scalar(kind):
            if fault := scalar_fault(data, kind):
                raise _mismatch(data, hint) if data is None else invalid("", fault)
            return data
        case shapes.SeedText():
            if isinstance(data, str) and len(data) <= _SEED_DIGITS and data.isdecimal():
                data = int(data)
            if type(data) is not int or not 0 <= data <= MAX_SEED:
                raise _mismatch(data, hint)
        case shapes.Choice() as choice:
            return _read_choice(data, hint, choice)
    return data


def _read_choice(data: object, hint: object, choice: shapes.Choice) -> object:
    for spelled, option in choice.options:
        if type(data) is type(spelled) and data == spelled:
            return option
    words = {spelled: option for spelled, option in choice.options if isinstance(spelled, str)}
    if not isinstance(data, str) or not words:
        raise _mismatch(data, hint)
    # An enum with a `parse` of its own knows more spellings, such as a piece's letter.
    if parse := getattr(choice.cls, "parse", None):
        return parse(data)
    typed = fold_keyword(data)
    for spelled, option in words.items():
        name = option.name if isinstance(option, enum.Enum) else spelled
        if typed in (fold_keyword(spelled), fold_keyword(name)):
            return option
    raise invalid("", unknown("value", data, words))


def _read_parts(parts: Iterable[tuple[int | str, object, object]]) -> list[object]:
    values, faults = [], Faults()
    for key, part, hint in parts:
        try:
            values.append(part if is_plain(part, hint) else read(part, hint))
        except InvalidInput as error:
            faults.absorb(key if isinstance(key, str) else f"[{key}]", error)
    faults.raise_any()
    return values


def _read_collection(data: object, hint: object) -> object:
    match shapes.shape(hint), data:
        case shapes.Many(item, container), list() | tuple() as items:
            return container(_read_parts(((i, part, item) for i, part in enumerate(items))))
        case shapes.Row(hints, build), list() | tuple() as items if len(items) == len(hints):
            return build(_read_parts(zip(range(len(hints)), items, hints, strict=True)))
        case shapes.Table(item), dict() as table if all(isinstance(key, str) for key in table):
            values = _read_parts(((key, part, item) for key, part in table.items()))
            return dict(zip(table, values, strict=True))
        case shapes.Proxied(_, proxy), _:
            return proxy.decode(read(data, proxy.accepted))
    raise _mismatch(data, hint)


def by_keyword(data: dict[Any, object], known: Iterable[str], faults: Faults) -> dict[str, object]:
    """The table under its keys' proper spellings. Unknown and repeated keys are faults."""
    proper = {key: key for key in known}
    if data.keys() <= proper.keys():
        return dict(data)
    folded = {fold_keyword(key): key for key in proper}
    table: dict[str, object] = {}
    for typed, value in data.items():
        key = proper.get(typed) or folded.get(fold_keyword(str(typed)))
        if key is None:
            faults.add(shown(str(typed))[1:-1], unknown("key", str(typed), proper))
        elif key in table:
            faults.add(key, "this key is given twice")
        else:
            table[key] = value
    return table


def entry(data: dict[Any, object], key: str) -> object:
    """What the table has under this key, however it is spelled, or None."""
    if key in data:
        return data[key]
    return next((value for typed, value in data.items() if fold_keyword(str(typed)) == key), None)


def check_format(data: dict[Any, object]) -> None:
    """A newer format is refused by name, before its unfamiliar keys are."""
    version = entry(data, "format")
    if type(version) is int and version > FORMAT:
        raise invalid("format", f"format {shown(version)} needs a newer bubblegames; this one reads {FORMAT}")


def _is_word(data: object, word: str) -> bool:
    return data == word or (isinstance(data, str) and fold_keyword(data) == fold_keyword(word))


def _class_reader(hint: object) -> Hook:
    found = shapes.shape(hint)
    assert isinstance(found, shapes.Fields)
    cls, fields, tag, marks = found
    headers = [
        key for key, used in (("type", tag), ("format", marks.versioned), ("game", marks.game)) if used
    ]
    keys = [*headers, *(field.key for field in fields)]
    required = [*(headers if marks.game else ()), *(field.key for field in fields if field.required)]

    def read_class(data: object, _hint: object) -> object:
        if not isinstance(data, dict):
            raise _mismatch(data, hint)
        if marks.versioned:
            check_format(data)
        if marks.game and (game := entry(data, "game")) is not None and not _is_word(game, marks.game):
            raise invalid("game", f"this is from the game {shown(game)}, not {shown(marks.game)}")
        faults = Faults()
        table = by_keyword(data, keys, faults)
        if tag and not _is_word(table.get("type", tag), tag):
            raise invalid("type", f"expected {shown(tag)}, not {shown(table['type'])}")
        if marks.versioned and (type(version := table.get("format", FORMAT)) is not int or version < 1):
            faults.add("format", f"expected {FORMAT}, not {shown(version)}")
        if marks.game and table.get("game", marks.game) is None:
            faults.add("game", f"expected {shown(marks.game)}, not null")
        for key in required:
            if key not in table:
                faults.add(key, "this key is missing")
        given: dict[str, object] = {}
        for field in fields:
            part = table.get(field.key)
            if field.at_most is not None and isinstance(part, list) and len(part) > field.at_most:
                faults.add(field.key, too_many(len(part), field.at_most))
            elif field.key in table:
                try:
                    given[field.key] = part if is_plain(part, field.hint) else read(part, field.hint)
                except InvalidInput as error:
                    faults.absorb(field.key, error)
        if marks.self_checked and (unread := [field.key for field in fields if not faults.sound(field.key)]):
            _note_other_faults(cls, given, unread, faults)
        faults.raise_any()
        value = _construct(cls, given)
        if marks.on_load:
            marks.on_load(value)
        return value

    return read_class


def _note_other_faults(cls: type, given: dict[str, object], unread: list[str], faults: Faults) -> None:
    """Some fields could not be read. The class can still say what is wrong with the others."""
    try:
        _construct(cls, given | dict.fromkeys(unread, ...))
    except InvalidInput as error:
        for problem in error.problems:
            if problem.path and field_of(problem.path) not in unread:
                faults.add(problem.path, problem.message)


def _construct(cls: type, arguments: dict[str, object]) -> object:
    try:
        return cls(**arguments)
    except InvalidInput:
        raise
    except (ValueError, TypeError) as error:  # What attrs validators raise in other people's classes.
        raise invalid("", str(error.args[0] if error.args else error)) from error


def _union_reader(hint: object) -> Hook:
    members = [(member, shapes.shape(member)) for member in shapes.members(hint)]
    filled = [member for member, found in members if found != shapes.Scalar(type(None))]
    tags = {member: found.tag for member, found in members if isinstance(found, shapes.Fields) and found.tag}
    by_tag: dict[str, list[object]] = {}
    for member, tag in tags.items():
        by_tag.setdefault(fold_keyword(tag), []).append(member)

    def read_union(data: object, _hint: object) -> object:
        if data is None and len(filled) < len(members):
            return None
        candidates = filled
        if isinstance(data, dict) and tags and len(filled) > 1:
            tag = entry(data, "type")
            if isinstance(tag, str) and fold_keyword(tag) in by_tag:
                candidates = by_tag[fold_keyword(tag)]
            elif not (candidates := [member for member in filled if member not in tags]):
                if isinstance(tag, str):
                    raise invalid("type", unknown("type", tag, tags.values()))
                raise invalid("type", f"expected one of {', '.join(map(shown, tags.values()))}")
        errors = []
        for member in candidates:
            try:
                return read(data, member)
            except InvalidInput as error:
                errors.append((member, error))
        # The member that has the data's outer form is the one that was meant.
        meant = (error for member, error in errors if error.problems != _mismatch(data, member).problems)
        raise errors[0][1] if len(errors) == 1 else next(meant, _mismatch(data, hint))

    return read_union


def _reader(hint: object) -> Hook:
    match shapes.shape(hint):
        case shapes.Fields():
            return _class_reader(hint)
        case shapes.OneOf():
            return _union_reader(hint)
        case shapes.Many() | shapes.Row() | shapes.Table() | shapes.Proxied():
            return _read_collection
        case _:
            return _read_plain


# cattrs's own hooks coerce (3.9 to 3, "Ice" to three letters), so each is replaced by a strict one.
_converter = cattrs.BaseConverter()
_converter.register_structure_hook_factory(lambda _hint: True, _reader)
for _scalar in (int, float, str, bytes, enum.Enum):
    _converter.register_structure_hook(_scalar, _read_plain)
