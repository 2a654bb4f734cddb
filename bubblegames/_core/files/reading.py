"""Plain data into typed values, with cattrs: strict about meaning, lenient about spelling.

Each hook is `hook(data, type)`, and raises `InvalidInput` with every fault and its path.
"""

import enum
import operator
import pickle
from collections.abc import Callable, Iterable
from functools import cache, partial, reduce
from itertools import islice, repeat, takewhile
from types import NoneType
from typing import TYPE_CHECKING, Any

import attrs

from bubblegames._core.checks import shapes
from bubblegames._core.checks.faults import Faults, field_of
from bubblegames._core.checks.types import as_path, bounded, each, mismatch, scalar
from bubblegames._core.errors import InvalidInput, invalid
from bubblegames._core.files.migrations import migrated
from bubblegames._core.files.parsing import parse_json
from bubblegames._core.limits import FORMAT, MAX_NUMBER, MAX_PROBLEMS, MAX_SEED
from bubblegames._core.text.names import fold_keyword, nearest, unknown
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import as_int

if TYPE_CHECKING:
    import cattrs

Hook = Callable[..., Any]

_mismatch = partial(mismatch, none="null")
# A type may be right elsewhere, as an "if" is outside an "if". That is no misspelt "lift".
_MISSPELT_TYPE = 0.7
_DECKS_KEPT, _LARGEST_KEPT_BYTES = 16, 500_000


@attrs.frozen
class UnknownEvent:
    """An event that this release cannot read, because its `type`, or a key or a word in it, came later.

    Reading gives one only where it is asked for: `loads(text, king.Event | UnknownEvent)`. `advance` does
    not take it, so skip it and redraw from the next view.
    """

    type: str


class _Unfamiliar(str):
    """The message for a type, a key or a word that a later release may know."""

    __slots__ = ()


@cache
def converter() -> "cattrs.Converter":
    import cattrs  # It would make importing a game a sixth slower.

    return cattrs.Converter(use_alias=True)


def read(data: object, hint: Any) -> Any:
    try:
        return _hook(hint)(data)
    except InvalidInput as error:
        Faults().absorb("", error)  # It cuts a list that is over the limit short, and says so.
        raise


@shapes.ByType
def _hook(hint: Any) -> Hook:
    """Cached here and not by the converter, to which `A | B` is `B | A`."""
    try:
        found = shapes.shape(hint)
    except InvalidInput:  # A field of such a type is no fault until a document gives it.
        return lambda *_: shapes.shape(hint)
    match found:
        case shapes.Scalar(kind):
            return _int if kind is int else _str if kind is str else partial(_other_scalar, kind)
        case shapes.SeedText():
            return partial(_seed, hint)
        case shapes.Choice():
            return _choice_hook(hint, found)
        case shapes.Many(item, container):
            build = partial(_guarded, container) if container in (set, frozenset) else container
            return partial(_list, hint, build, None, repeat(_hook(item)))
        case shapes.Row(items, build):
            return partial(_list, hint, build, len(items), [*map(_hook, items)])
        case shapes.Table(item, key):
            return partial(_table, hint, _str if key is str else partial(_key, _hook(key)), _hook(item))
        case shapes.Proxied(accepted=accepted, decode=decode):
            written = _hook(accepted)
            return lambda data, _=None: decode(written(data))
        case shapes.OneOf(members) if UnknownEvent in members:
            known = tuple(member for member in members if member is not UnknownEvent)
            return partial(_known_or_unknown, _union_hook(hint, known))
        case shapes.OneOf(members):
            return _union_hook(hint, members)
        case shapes.Fields(marks=marks) if marks.versioned and marks.self_checked:
            return partial(_read_once, _class_hook(hint, found), {})
        case shapes.Fields():
            return _class_hook(hint, found)
        case shapes.Anything():
            return lambda data, _=None: data


def _whole(data: object) -> object:
    """JSON has one kind of number, so 3.0 is 3. From 2**53, a float may have been rounded."""
    return int(data) if type(data) is float and data.is_integer() and abs(data) < MAX_NUMBER else as_int(data)


def _int(data: object, _: object = None) -> object:
    if type(data) is int and -MAX_NUMBER <= data <= MAX_NUMBER:
        return data
    return scalar(int, _whole(data), "null")


def _str(data: object, _: object = None) -> object:
    return data if type(data) is str and data.isascii() else scalar(str, data, "null")


def _other_scalar(kind: type, data: object, _: object = None) -> object:
    return data if type(data) is kind is bool else scalar(kind, as_int(data), "null")


def _seed(hint: object, data: object, _: object = None) -> int:
    is_digits = isinstance(data, str) and len(data) <= len(str(MAX_SEED)) and data.isdecimal()
    if type(seed := int(str(data)) if is_digits else _whole(data)) is not int or not 0 <= seed <= MAX_SEED:
        raise _mismatch(seed, hint)
    return seed


def _choice_hook(hint: object, choice: shapes.Choice) -> Hook:
    options, cls = choice
    words = {spelled: option for spelled, option in options if isinstance(spelled, str)}

    def one(data: object, _: object = None) -> object:
        if not isinstance(data, str) or not words:
            for given in (data, _whole(data)):
                for spelled, option in options:
                    if type(given) is type(spelled) and given == spelled:
                        return option
            raise _mismatch(data, hint)
        if data in words:
            return words[data]
        # An enum with a `parse` of its own knows more spellings, such as a piece's letter.
        if callable(parse := getattr(cls, "parse", None)):
            try:
                return _guarded(parse, data)
            except InvalidInput as error:
                raise invalid("", _Unfamiliar(error.problems[0].message)) from None
        typed = fold_keyword(data)
        for spelled, option in words.items():
            if typed in (fold_keyword(spelled), fold_keyword(getattr(option, "name", spelled))):
                return option
        raise invalid("", _Unfamiliar(unknown("value", data, words)))

    return partial(_flags, cls, one) if cls and issubclass(cls, enum.Flag) else one


def _flags(cls: type[enum.Flag], one: Hook, data: object, _: object = None) -> object:
    """Flags are written as in `wet|stuck`, and no flag at all as `none`."""
    if not isinstance(data, str):
        return one(data)
    if _is_word(data, "none") and not any(_is_word(name, "none") for name in cls.__members__):
        return cls(0)
    return reduce(operator.or_, map(one, data.split("|", len(cls.__members__))))


def _list(
    hint: object, build: Hook, length: int | None, hooks: Iterable[Hook], data: object, _: object = None
) -> object:
    """Unlike the converter's own, it takes no string for a list, and stops at the limit of faults."""
    if not isinstance(data, (list, tuple)) or (length is not None and len(data) != length):
        raise _mismatch(data, hint)
    return build(data and each(hooks, data))


def _table(hint: object, key_hook: Hook, item_hook: Hook, data: object, _: object = None) -> object:
    if not isinstance(data, dict):
        raise _mismatch(data, hint)
    keys = list(data)
    pairs = zip(each(repeat(key_hook), keys, keys), each(repeat(item_hook), data.values(), keys), strict=True)
    if len(table := _guarded(dict, pairs)) < len(data):
        raise invalid("", "two of these keys are spellings of one")
    return table


def _key(hook: Hook, key: Any) -> object:
    try:
        return hook(key)
    except InvalidInput as error:
        try:
            return hook(parse_json(key))
        except InvalidInput:
            raise error from None


def _known_or_unknown(known: Hook, data: object, _: object = None) -> object:
    try:
        return known(data)
    except InvalidInput as error:
        unfamiliar = all(p.path == "type" or isinstance(p.message, _Unfamiliar) for p in error.problems)
        if unfamiliar and isinstance(data, dict) and isinstance(tag := data.get("type"), str):
            return UnknownEvent(tag)
        raise


def _union_hook(hint: object, members: tuple[object, ...]) -> Hook:
    filled = {member: _hook(member) for member in members if member is not NoneType}
    if len(filled) == 1 and NoneType in members:
        [only] = filled.values()
        return lambda data, _=None: None if data is None else only(data)
    tags = {member: tag for member in filled if (tag := getattr(shapes.shape(member), "tag", None))}
    by_tag = {tag: [m for m in tags if fold_keyword(tags[m]) == fold_keyword(tag)] for tag in tags.values()}
    by_tag |= {fold_keyword(tag): tagged for tag, tagged in by_tag.items()}
    scalars = set(takewhile(shapes.SCALAR_NAMES.__contains__, filled))

    def read_union(data: object, _: object = None) -> object:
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
    expected = f"expected one of {', '.join(map(shown, known))}"
    if not isinstance(tag, str):
        return expected
    meant = nearest(tag, known, _MISSPELT_TYPE)
    advice = f"; did you mean {shown(meant)}?" if meant else f" in this place; {expected}"
    return _Unfamiliar(f"unknown type {shown(tag)}{advice}")


def _class_hook(hint: object, found: shapes.Fields) -> Hook:
    cls, fields, tag, marks = found
    known = {*found.header, *(field.key for field in fields)}
    required = {field.key for field in fields if field.required}
    # Made on first use, since a class may hold itself.
    structure = cache(partial(_structure_fields, cls, fields))

    def read_class(data: object, _: object = None) -> object:
        if not isinstance(data, dict):
            raise _mismatch(data, hint)
        faults = None
        is_as_written = not marks.versioned and required <= data.keys() <= known
        if not is_as_written or (tag and not _is_word(data.get("type"), tag)):
            data = _respelled(data, found, faults := Faults())
        try:
            value = structure()(data)
        except ExceptionGroup as group:
            _note_faults(found, data, group, faults := faults or Faults())
        if faults:
            faults.raise_any()
        if marks.on_load:
            marks.on_load(value)
        return value

    return read_class


def _read_once(hook: Hook, known: dict[bytes, object], data: object, _: object = None) -> object:
    """Every save repeats its deck or level, and reading and checking that is most of a `loads`."""
    try:
        key = pickle.dumps(data)  # It is never unpickled. Unlike `==`, it tells 1 from true.
    except Exception:
        return hook(data)
    if (value := known.get(key)) is None:
        value = hook(data)
        if len(known) >= _DECKS_KEPT:
            known.clear()
        if len(key) <= _LARGEST_KEPT_BYTES:
            known[key] = value
    return value


def _structure_fields(cls: Any, fields: tuple[shapes.Field, ...]) -> Hook:
    from cattrs.gen import make_dict_structure_fn_from_attrs, override

    hooks: dict[str, Any] = {f.name: override(struct_hook=bounded(_hook(f.hint), f.at_most)) for f in fields}
    # The hooks know the fields' types, so the converter need not work them out again, generic or not.
    untyped = [field.evolve(type=Any) for field in attrs.fields(cls)]
    variables = {variable.__name__: Any for variable in getattr(cls, "__parameters__", ())}
    return make_dict_structure_fn_from_attrs(untyped, cls, converter(), variables, **hooks)


def _note_faults(found: shapes.Fields, data: dict[str, object], group: Any, faults: Faults) -> None:
    """Turn a `cattrs.ClassValidationError`, of the fields or else of the constructor, into faults."""
    of_fields, of_constructor = group.group_exceptions()
    keys = {field.name: field.key for field in found.fields}
    for error, note in of_fields:
        if keys[note.name] in data:  # A missing key has been noted.
            if not isinstance(error, InvalidInput):
                raise error
            faults.absorb(keys[note.name], error)
    if faults.sound_everywhere():
        raise _refusal(of_constructor[0]) from of_constructor[0]
    if of_fields and found.marks.self_checked:
        # The class can still say what is wrong with the fields that could be read.
        unread = [key for key in keys.values() if not faults.sound(key)]
        given = {f.key: read(data[f.key], f.hint) for f in found.fields if f.key in data.keys() - unread}
        try:
            found.cls(**given, **dict.fromkeys(unread, ...))
        except Exception as error:
            for problem in _refusal(error).problems:
                if problem.path and field_of(problem.path) not in unread:
                    faults.add(problem.path, problem.message)


def _respelled(data: dict[Any, object], found: shapes.Fields, faults: Faults) -> dict[str, object]:
    """A class's table in today's format and under its proper keys, its header and keys checked."""
    _, fields, tag, marks = found
    version: Any = FORMAT
    # A newer format is refused by name, before its unfamiliar keys are.
    if marks.versioned and type(version := _whole(_entry(data, "format"))) is int and version > FORMAT:
        raise invalid("format", f"format {shown(version)} needs a newer bubblegames; this one reads {FORMAT}")
    if marks.game and (game := _entry(data, "game")) is not None and not _is_word(game, marks.game):
        raise invalid("game", f"this is from the game {shown(game)}, not {shown(marks.game)}")
    table = by_keyword(data, [*["format"] * marks.versioned, *found.header, *(f.key for f in fields)], faults)
    if tag and not _is_word(table.get("type", tag), tag):
        raise invalid("type", f"expected {shown(tag)}, not {shown(table['type'])}")
    if marks.versioned and (type(version := _whole(table.get("format", FORMAT))) is not int or version < 1):
        faults.add("format", f"expected a whole number from 1 to {FORMAT}, not {shown(version)}")
    elif marks.game:
        table = migrated(table, version, {field.key: field.hint for field in fields})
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
            faults.add(as_path(word), _Unfamiliar(unknown("key", word, proper)))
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


def _guarded(function: Hook, argument: object) -> Any:
    try:
        return function(argument)
    except Exception as error:
        raise _refusal(error) from error


def _refusal(error: Exception) -> InvalidInput:
    """Other people's validators and converters refuse with any error that they like."""
    if isinstance(error, InvalidInput):
        return InvalidInput(error.problems)
    return invalid("", str(error.args[0] if error.args else repr(error))[:300])
