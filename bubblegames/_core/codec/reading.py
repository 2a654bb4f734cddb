"""Plain JSON values into typed ones: strict about meaning, lenient about spelling."""

import enum
import operator
from collections.abc import Callable, Iterable
from functools import cache, partial, reduce
from itertools import islice, repeat, takewhile
from types import NoneType
from typing import Any

from bubblegames._core import shapes
from bubblegames._core.codec.later import UnknownEvent, read_or_unknown
from bubblegames._core.codec.parsing import parse_json
from bubblegames._core.errors import InvalidInput, invalid
from bubblegames._core.faults import Faults, field_of
from bubblegames._core.limits import FORMAT, MAX_NUMBER, MAX_PROBLEMS, MAX_SEED
from bubblegames._core.typecheck import Walk, as_path, each, field_walk, mismatch, scalar
from bubblegames._core.values import as_int, plain_constructor
from bubblegames._core.words import fold_keyword, nearest, shown, unknown

_mismatch = partial(mismatch, none="null")
# A type may be right elsewhere, as an "if" is outside an "if". That is no misspelt "lift".
_MISSPELT_TYPE = 0.7


def read(data: object, hint: Any) -> Any:
    try:
        return _reader(hint)(data)
    except InvalidInput as error:
        Faults().absorb("", error)  # It cuts a list that is over the limit short, and says so.
        raise


@shapes.Plans
def _reader(hint: Any) -> Walk:
    try:
        found = shapes.shape(hint)
    except InvalidInput:  # A field of such a type is no fault until a document gives it.
        return lambda _data: shapes.shape(hint)
    match found:
        case shapes.Scalar(kind) if kind is int:
            return _read_int
        case shapes.Scalar(kind) if kind is float:
            return lambda data: scalar(float, as_int(data), "null")
        case shapes.Scalar(kind):
            return lambda data: scalar(kind, data, "null")
        case shapes.SeedText():
            return partial(_read_seed, hint)
        case shapes.Choice(options, cls):
            words = {spelled: option for spelled, option in options if isinstance(spelled, str)}
            read_word = partial(_read_choice, hint, options, cls, words)
            return partial(_read_flags, cls, read_word) if cls and issubclass(cls, enum.Flag) else read_word
        case shapes.Many(item, container) if container in (set, frozenset):
            return partial(_read_list, hint, partial(_guarded, container), None, repeat(_reader(item)))
        case shapes.Many(item, container):
            return partial(_read_list, hint, container, None, repeat(_reader(item)))
        case shapes.Row(items, build):
            return partial(_read_list, hint, build, len(items), [*map(_reader, items)])
        case shapes.Table(item, key):
            read_key = _reader(str) if key is str else partial(_read_key, _reader(key))
            return partial(_read_table, hint, read_key, _reader(item))
        case shapes.Proxied(_, proxy):
            read_proxy = _reader(proxy.accepted)
            return lambda data: proxy.decode(read_proxy(data))
        case shapes.OneOf(members) if UnknownEvent in members:
            known = tuple(member for member in members if member is not UnknownEvent)
            return partial(read_or_unknown, _union_reader(hint, known))
        case shapes.OneOf(members):
            return _union_reader(hint, members)
        case shapes.Fields():
            return _class_reader(hint, found)
        case shapes.Anything():
            return lambda data: data


def _read_int(data: object) -> object:
    if type(data) is int and abs(data) <= MAX_NUMBER:
        return data
    return scalar(int, as_int(data), "null")


def _read_seed(hint: object, data: object) -> int:
    is_digits = isinstance(data, str) and len(data) <= len(str(MAX_SEED)) and data.isdecimal()
    if type(seed := int(str(data)) if is_digits else as_int(data)) is not int or not 0 <= seed <= MAX_SEED:
        raise _mismatch(seed, hint)
    return seed


def _read_choice(hint: object, options: Any, cls: Any, words: dict[str, object], data: object) -> object:
    if not isinstance(data, str) or not words:
        for spelled, option in options:
            if type(as_int(data)) is type(spelled) and data == spelled:
                return option
        raise _mismatch(data, hint)
    if data in words:
        return words[data]
    # An enum with a `parse` of its own knows more spellings, such as a piece's letter.
    if callable(parse := getattr(cls, "parse", None)):
        return _guarded(parse, data)
    typed = fold_keyword(data)
    for spelled, option in words.items():
        if typed in (fold_keyword(spelled), fold_keyword(getattr(option, "name", spelled))):
            return option
    raise invalid("", unknown("value", data, words))


def _read_flags(cls: type[enum.Flag], read_word: Walk, data: object) -> object:
    """Flags are written as in `wet|stuck`, and no flag at all as `none`."""
    if not isinstance(data, str):
        return read_word(data)
    if _is_word(data, "none") and not any(_is_word(name, "none") for name in cls.__members__):
        return cls(0)
    return reduce(operator.or_, map(read_word, data.split("|", len(cls.__members__))))


def _read_list(hint: object, build: Walk, length: int | None, reads: Iterable[Walk], data: object) -> object:
    if not isinstance(data, (list, tuple)) or (length is not None and len(data) != length):
        raise _mismatch(data, hint)
    return build(data and each(reads, data))


def _read_table(hint: object, read_key: Walk, read_item: Walk, data: object) -> object:
    if not isinstance(data, dict):
        raise _mismatch(data, hint)
    keys = list(data)
    pairs = zip(each(repeat(read_key), keys, keys), each(repeat(read_item), data.values(), keys), strict=True)
    if len(table := _guarded(dict, pairs)) < len(data):
        raise invalid("", "two of these keys are spellings of one")
    return table


def _read_key(read_key: Walk, key: object) -> object:
    try:
        return read_key(key)
    except InvalidInput as error:
        try:
            return read_key(parse_json(key))  # type: ignore[arg-type]
        except InvalidInput:
            raise error from None


def _union_reader(hint: object, members: tuple[object, ...]) -> Walk:
    filled = {member: _reader(member) for member in members if member is not NoneType}
    if len(filled) == 1 and NoneType in members:
        [only] = filled.values()
        return lambda data: None if data is None else only(data)
    tags = {member: tag for member in filled if (tag := getattr(shapes.shape(member), "tag", None))}
    by_tag = {tag: [m for m in tags if fold_keyword(tags[m]) == fold_keyword(tag)] for tag in tags.values()}
    by_tag |= {fold_keyword(tag): tagged for tag, tagged in by_tag.items()}
    scalars = set(takewhile(shapes.SCALAR_NAMES.__contains__, filled))

    def read_union(data: object) -> object:
        if data is None and NoneType in members:
            return None
        candidates: Iterable[object] = [type(data)] if type(data) in scalars else filled
        if tags and isinstance(data, dict):
            tag = _entry(data, "type")
            tagged = isinstance(tag, str) and (by_tag.get(tag) or by_tag.get(fold_keyword(tag)))
            if not (candidates := tagged or [member for member in filled if member not in tags]):
                raise invalid("type", _no_such_type(tag, [*tags.values()]))
        errors = []
        for member in candidates:
            try:
                return filled[member](data)
            except InvalidInput as error:
                errors.append((member, error))
        # The member that has the data's outer form is the one that was meant.
        meant = (error for member, error in errors if error.problems != _mismatch(data, member).problems)
        raise errors[0][1] if len(errors) == 1 else next(meant, _mismatch(data, hint))

    return read_union


def _no_such_type(tag: object, known: list[str]) -> str:
    if isinstance(tag, str) and (meant := nearest(tag, known, _MISSPELT_TYPE)):
        return f"unknown type {shown(tag)}; did you mean {shown(meant)}?"
    expected = f"expected one of {', '.join(map(shown, known))}"
    return f"unknown type {shown(tag)} in this place; {expected}" if isinstance(tag, str) else expected


def _class_reader(hint: object, found: shapes.Fields) -> Walk:
    cls, fields, tag, marks = found
    known = {*found.header, *(field.key for field in fields)}
    required = {field.key for field in fields if field.required}
    construct = plain_constructor(cls) if shapes.is_ours(cls) else cls
    # Made on first use, since a class may hold itself.
    plan = cache(lambda: [(field.key, field_walk(_reader, field)) for field in fields])

    def read_class(data: object) -> object:
        if not isinstance(data, dict):
            raise _mismatch(data, hint)
        faults, given = None, {}
        if (
            marks.versioned
            or not required <= data.keys() <= known
            or (tag and not _is_word(data.get("type"), tag))
        ):
            data = _respelled(data, found, faults := Faults())
        for key, read_field in plan():
            if key in data:
                try:
                    given[key] = read_field(data[key])
                except InvalidInput as error:
                    (faults := faults or Faults()).absorb(key, error)
        if faults:
            if marks.self_checked and (unread := [f.key for f in fields if not faults.sound(f.key)]):
                _note_other_faults(cls, given, unread, faults)
            faults.raise_any()
        value = built(construct, given)
        if marks.on_load:
            marks.on_load(value)
        return value

    return read_class


def _respelled(data: dict[Any, object], found: shapes.Fields, faults: Faults) -> dict[str, object]:
    """A class's table under its proper keys, with its header checked and its missing keys noted."""
    _, fields, tag, marks = found
    # A newer format is refused by name, before its unfamiliar keys are.
    if marks.versioned and type(version := _entry(data, "format")) is int and version > FORMAT:
        raise invalid("format", f"format {shown(version)} needs a newer bubblegames; this one reads {FORMAT}")
    if marks.game and (game := _entry(data, "game")) is not None and not _is_word(game, marks.game):
        raise invalid("game", f"this is from the game {shown(game)}, not {shown(marks.game)}")
    table = by_keyword(data, [*["format"] * marks.versioned, *found.header, *(f.key for f in fields)], faults)
    if tag and not _is_word(table.get("type", tag), tag):
        raise invalid("type", f"expected {shown(tag)}, not {shown(table['type'])}")
    if marks.versioned and (
        type(version := as_int(table.get("format", FORMAT))) is not int or version != FORMAT
    ):
        faults.add("format", f"expected {FORMAT}, not {shown(version)}")
    if marks.game and table.get("game", marks.game) is None:
        faults.add("game", f"expected {shown(marks.game)}, not null")
    for key in [*(found.header if marks.game else ()), *(field.key for field in fields if field.required)]:
        if key not in table:
            faults.add(key, "this key is missing")
    return table


def by_keyword(data: dict[Any, object], known: Iterable[str], faults: Faults) -> dict[str, object]:
    """The table under its keys' proper spellings. Unknown and repeated keys are faults."""
    proper = {key: key for key in known}
    if data.keys() <= proper.keys():
        return dict(data)
    folded = {fold_keyword(key): key for key in proper}
    table: dict[str, object] = {}
    for typed, value in data.items():
        word = typed if isinstance(typed, str) else shown(typed)
        if (key := proper.get(word) or folded.get(fold_keyword(word))) is None:
            faults.add(as_path(word), unknown("key", word, proper))
        elif key in table:
            faults.add(key, "this key is given twice")
        else:
            table[key] = value
    return table


def _entry(data: dict[Any, object], key: str) -> object:
    """What the table has under this key, however it is spelled, or None."""
    if key in data:
        return data[key]
    return next((value for typed, value in islice(data.items(), MAX_PROBLEMS) if _is_word(typed, key)), None)


def _is_word(data: object, word: str) -> bool:
    return isinstance(data, str) and (data == word or fold_keyword(data) == fold_keyword(word))


def _note_other_faults(cls: type, given: dict[str, object], unread: list[str], faults: Faults) -> None:
    """Some fields could not be read. The class can still say what is wrong with the others."""
    try:
        built(cls, given | dict.fromkeys(unread, ...))
    except InvalidInput as error:
        for problem in error.problems:
            if problem.path and field_of(problem.path) not in unread:
                faults.add(problem.path, problem.message)


def built(construct: Callable[..., object], arguments: dict[str, object]) -> object:
    try:
        return construct(**arguments)
    except InvalidInput:
        raise
    except Exception as error:  # Other people's validators and converters refuse with any error they like.
        raise invalid("", str(error.args[0] if error.args else repr(error))[:300]) from error


def _guarded(function: Walk, argument: object) -> Any:
    return built(partial(function, argument), {})
