"""Enumerations."""
import _library

Enum = Flag = None  # until they are defined, below their metaclass


class auto:
    pass


def _is_member(name, value):
    reserved = name.startswith("_") and (name.endswith("_") or "__" in name)
    return not reserved and not hasattr(type(value), "__get__") and type(value) is not type(_is_member)


class _Body(dict):
    """The namespace of an enumeration's class statement. It numbers each auto() at once, so that later lines can use it."""

    def __init__(self, next_value):
        super().__init__()
        self.members = {}
        self.next_value = next_value

    def __setitem__(self, name, value):
        if name in self.members:
            raise TypeError(f"{name!r} already defined as {self[name]!r}")
        if name == "_generate_next_value_":
            self.next_value = value.__func__ if isinstance(value, staticmethod) else value
            value = staticmethod(self.next_value)
        elif _is_member(name, value):
            if isinstance(value, auto):
                value = self.next_value(name, 1, len(self.members), list(self.members.values()))
            self.members[name] = value
        super().__setitem__(name, value)


class EnumType(type):
    @classmethod
    def __prepare__(mcls, name, bases, **others):
        _library.refuse_any(others)
        for base in bases:
            if isinstance(base, EnumType) and base._member_map_:
                raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
        return _Body(bases[-1]._generate_next_value_ if bases else None)

    def __new__(mcls, name, bases, body):
        namespace = {key: value for key, value in body.items() if key not in body.members}
        cls = super().__new__(mcls, name, bases, {**namespace, "_member_map_": {}, "_members_": [], "_value2member_map_": {}})
        cls._member_type_ = next((base for base in cls.__mro__ if not isinstance(base, EnumType)), object)
        for key, value in body.members.items():
            member = cls._known(value) or cls._create(key, value)
            setattr(cls, key, member[0])
            cls._member_map_[key] = member[0]
        return cls

    def __init__(cls, name, bases, body):
        # A mixed-in type such as str comes first among the bases, but must not word the members.
        for method in "__repr__", "__str__", "__format__":
            owner = next(base for base in cls.__mro__ if method in base.__dict__ and base.__module__ != "builtins")
            setattr(cls, method, owner.__dict__[method])

    def _known(cls, value):
        """Returns the member that has a value, in a list, since a member may be false."""
        try:
            return [cls._value2member_map_[value]]
        except KeyError:
            return []
        except TypeError:
            return [member for member in cls._members_ if member._value_ == value]

    def _create(cls, name, value):
        args = value if isinstance(value, tuple) else (value,)
        member = object.__new__(cls) if cls.__new__ is object.__new__ else cls.__new__(cls, *args)
        if "_value_" not in member.__dict__:
            member._value_ = cls._member_type_(*args) if cls._member_type_ in (int, str, float) else value
        member._name_ = name
        if type(cls.__init__) is type(_is_member):
            member.__init__(*args)
        is_combination = Flag is not None and issubclass(cls, Flag) and value.bit_count() != 1
        if not is_combination:
            cls._members_.append(member)
        try:
            cls._value2member_map_[member._value_] = member
        except TypeError:
            pass
        return [member]

    def __call__(cls, value, *more, names=None, module=None, qualname=None, start=1):
        if not cls._member_map_ and (more or names is not None):
            return cls._subclass(value, more[0] if more else names, start, module)
        if more:
            value = value, *more
        if type(value) is cls:
            return value
        for member in cls._known(value):
            return member
        member = cls._missing_(value)
        if member is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        return member

    def _subclass(cls, name, names, start, module):
        body = EnumType.__prepare__(name, (cls,))
        body["__module__"] = module or "__main__"
        if isinstance(names, str):
            names = names.replace(",", " ").split()
        for entry in names.items() if isinstance(names, dict) else names:
            if isinstance(entry, str):
                entry = entry, body.next_value(entry, start, len(body.members), list(body.members.values()))
            body[entry[0]] = entry[1]
        return type(cls)(name, (cls,), body)

    @property
    def __members__(cls):
        from types import MappingProxyType
        return MappingProxyType(cls._member_map_)

    def __getitem__(cls, name):
        return cls._member_map_[name]

    def __iter__(cls):
        return iter(cls._members_)

    def __reversed__(cls):
        return reversed(cls._members_)

    def __len__(cls):
        return len(cls._members_)

    def __bool__(cls):
        return True

    def __contains__(cls, value):
        return isinstance(value, cls) or bool(cls._known(value))

    def __repr__(cls):
        return f"<{'flag' if Flag is not None and issubclass(cls, Flag) else 'enum'} {cls.__name__!r}>"

    def __setattr__(cls, name, value):
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)


EnumMeta = EnumType


class _Fixed:
    """A member's name or value. An enumeration may still have a member that is called so."""

    def __set_name__(self, owner, name):
        self.name = name

    def __get__(self, member, owner=None):
        if member is None:
            raise AttributeError(f"{owner!r} has no attribute {self.name!r}")
        return member._name_ if self.name == "name" else member._value_

    def __set__(self, member, value):
        raise AttributeError(f"<enum 'Enum'> cannot set attribute {self.name!r}")


class Enum(metaclass=EnumType):
    name = _Fixed()
    value = _Fixed()

    def _generate_next_value_(name, start, count, last_values):
        return max(last_values) + 1 if last_values else start

    @classmethod
    def _missing_(cls, value):
        return None

    def __repr__(self):
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self):
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, spec):
        return format(str(self), spec)

    def __hash__(self):
        return hash(self._name_)

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        return self


class ReprEnum(Enum):
    def __str__(self):
        return str(self._value_)

    def __format__(self, spec):
        return format(self._value_, spec)


class IntEnum(int, ReprEnum):
    pass


class StrEnum(str, ReprEnum):
    def _generate_next_value_(name, start, count, last_values):
        return name.lower()


class Flag(Enum):
    _keeps_unknown_bits_ = False

    def _generate_next_value_(name, start, count, last_values):
        return 1 << max(last_values).bit_length() if last_values else start

    @classmethod
    def _all_bits_(cls):
        return sum(member._value_ for member in cls)

    @classmethod
    def _missing_(cls, value):
        if not isinstance(value, int):
            return None
        unknown = value & ~cls._all_bits_()
        if unknown and not cls._keeps_unknown_bits_:
            given, allowed = (f"0b0 {bits:0{max(value, cls._all_bits_()).bit_length()}b}" for bits in (value, cls._all_bits_()))
            raise ValueError(f"{cls!r} invalid value {value}\n    given {given}\n  allowed {allowed}")
        names = [member._name_ for member in cls if member._value_ & value]
        name = "|".join(names + [str(unknown)] * bool(unknown)) if names else None
        return cls._create(name, value)[0]

    def __iter__(self):
        return (member for member in type(self) if member._value_ & self._value_)

    def __len__(self):
        return self._value_.bit_count()

    def __bool__(self):
        return self._value_ != 0

    def __contains__(self, other):
        if not isinstance(other, type(self)):
            raise TypeError(f"unsupported operand type(s) for 'in': {type(other).__qualname__!r} and {type(self).__qualname__!r}")
        return other._value_ & ~self._value_ == 0

    def __repr__(self):
        return super().__repr__() if self._name_ else f"<{type(self).__name__}: {self._value_}>"

    def __str__(self):
        return super().__str__() if self._name_ else f"{type(self).__name__}({self._value_})"

    def _combine_(self, other, operation):
        if isinstance(other, type(self)):
            other = other._value_
        elif not (isinstance(self, int) and isinstance(other, int)):
            return NotImplemented
        return type(self)(operation(self._value_, int(other)))

    def __or__(self, other):
        return self._combine_(other, lambda a, b: a | b)

    def __and__(self, other):
        return self._combine_(other, lambda a, b: a & b)

    def __xor__(self, other):
        return self._combine_(other, lambda a, b: a ^ b)

    def __invert__(self):
        return type(self)(self._all_bits_() & ~self._value_)

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__


class IntFlag(int, ReprEnum, Flag):
    _keeps_unknown_bits_ = True
    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__
    __invert__ = Flag.__invert__


def unique(enumeration):
    aliases = [f"{name} -> {member._name_}" for name, member in enumeration._member_map_.items() if name != member._name_]
    if aliases:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration
