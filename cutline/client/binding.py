"""The decorator that lets a route be written once, as a method of both clients."""

from collections.abc import Callable, Coroutine
from functools import wraps
from types import MethodType
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, overload

from cutline.client.call import Call, Reply

if TYPE_CHECKING:
    from cutline.client.clients import AsyncClient, Client

Arguments = ParamSpec("Arguments")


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
    def __get__(self, client: "Client", owner: type) -> Callable[Arguments, Reply]: ...

    @overload
    def __get__(
        self, client: "AsyncClient", owner: type
    ) -> Callable[Arguments, Coroutine[Any, Any, Reply]]: ...

    @overload
    def __get__(self, client: None, owner: type) -> Callable[..., Any]: ...

    def __get__(self, client: object, owner: type) -> Callable[..., Any]:
        return self._method if client is None else MethodType(self._method, client)
