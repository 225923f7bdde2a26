from types import MappingProxyType, MethodType, SimpleNamespace

settings = {"workers": 2}
view = MappingProxyType(settings)
settings["timeout"] = 5
print(view, repr(view), view["workers"], list(view.items()), "timeout" in view, dict(view), view.get("none"))
state = SimpleNamespace(count=1)
print(MethodType(lambda self, step: self.count + step, state)(2), state == SimpleNamespace(count=1))
view["workers"] = 3
