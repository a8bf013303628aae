"""The decorator that lets a route be written once, as a method of both clients."""

from collections.abc import Callable, Coroutine
from functools import wraps
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, overload

from cutline.client.call import Call, Reply

Arguments = ParamSpec("Arguments")


class _Sends(Protocol):
    def send(self, call: Call[Reply]) -> Reply: ...


class _SendsAsync(Protocol):
    async def send(self, call: Call[Reply]) -> Reply: ...


class route(Generic[Arguments, Reply]):  # in lower case, as `property` is
    """The method describes a `Call`, and calling it passes that to the client's `send`.

    So on a `Client` it returns the reply, and on an `AsyncClient` a coroutine that does.
    """

    def __init__(self, describe: Callable[Concatenate[Any, Arguments], Call[Reply]]) -> None:
        @wraps(describe)
        def method(client: Any, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Any:
            return client.send(describe(client, *args, **kwargs))

        self._method = method

    @overload
    def __get__(self, client: _Sends, owner: type) -> Callable[Arguments, Reply]: ...

    @overload
    def __get__(
        self, client: _SendsAsync, owner: type
    ) -> Callable[Arguments, Coroutine[Any, Any, Reply]]: ...

    @overload
    def __get__(self, client: None, owner: type) -> Callable[..., Any]: ...

    def __get__(self, client: object, owner: type) -> Callable[..., Any]:
        return self._method if client is None else MethodType(self._method, client)
