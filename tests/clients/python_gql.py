"""Python's gql, over HTTP and over each way of opening a socket."""

import asyncio
import sys
from uuid import uuid4

from gql import Client, GraphQLRequest
from gql.transport.aiohttp import AIOHTTPTransport
from gql.transport.exceptions import TransportQueryError
from gql.transport.websockets import WebsocketsTransport
from graphql import GraphQLError

URL = sys.argv[1]
SOCKET_URL = URL.replace("http", "ws", 1)

REGISTER = """mutation ($input: AccountRegisterInput!) {
  accountRegister(input: $input) { session { accessToken } }
}"""
VIEWER = "{ viewer { username teams { decks { id } } } }"
# The game is private, so that only a client that has sent its token can follow it.
START_GAME = """mutation ($deck: ID!) {
  gameCreate(input: { deckId: $deck, mode: VS_AI, visibility: PRIVATE }) { game { id status } }
}"""
CONCEDE = "mutation ($id: ID!) { gameConcede(input: { gameId: $id }) { game { id } } }"
BOARD = "subscription ($id: ID!) { gameState(gameId: $id) { status } }"


def request(document, **variables):
    return GraphQLRequest(document, variable_values=variables)


async def failure_of(awaitable):
    try:
        result = await awaitable
    except (GraphQLError, TransportQueryError) as error:
        return error
    raise AssertionError(f"it did not fail: {result}")


def register(username):
    account = {"username": username, "email": f"{username}@example.com", "password": str(uuid4())}
    client = Client(transport=AIOHTTPTransport(url=URL))
    result = client.execute(request(REGISTER, input=account))
    return result["accountRegister"]["session"]["accessToken"]


async def start_game(session, username):
    viewer = (await session.execute(request(VIEWER)))["viewer"]
    assert viewer["username"] == username
    deck = viewer["teams"][0]["decks"][0]["id"]
    game = (await session.execute(request(START_GAME, deck=deck)))["gameCreate"]["game"]
    assert game["status"] == "ACTIVE"
    return game["id"]


async def check_schema(transport, username):
    async with Client(transport=transport, fetch_schema_from_transport=True) as session:
        await start_game(session, username)
        # The client's own validation raises this class, and the server's refusal another.
        assert isinstance(await failure_of(session.execute(request("{ nonsense }"))), GraphQLError)


async def check_subscription(transport, username):
    async with Client(transport=transport) as session:
        game = await start_game(session, username)
        states = session.subscribe(request(BOARD, id=game))
        assert await anext(states) == {"gameState": {"status": "ACTIVE"}}
        await session.execute(request(CONCEDE, id=game))
        assert [state async for state in states] == [{"gameState": {"status": "COMPLETED"}}]

        error = await failure_of(anext(session.subscribe(request(BOARD, id="none"))))
        assert error.errors[0]["extensions"]["code"] == "BAD_USER_INPUT"


async def check_transports(username, token):
    credentials = {"Authorization": f"Bearer {token}"}
    await check_schema(AIOHTTPTransport(url=URL, headers=credentials), username)
    await check_schema(WebsocketsTransport(url=SOCKET_URL, headers=credentials), username)
    for subprotocols in (
        None,
        [WebsocketsTransport.GRAPHQLWS_SUBPROTOCOL],
        [WebsocketsTransport.APOLLO_SUBPROTOCOL],
    ):
        for login in ({"headers": credentials}, {"init_payload": credentials}):
            transport = WebsocketsTransport(url=SOCKET_URL, subprotocols=subprotocols, **login)
            await check_subscription(transport, username)


def main():
    username = f"fox_{uuid4().hex[:8]}"
    asyncio.run(check_transports(username, register(username)))
    print("works")


if __name__ == "__main__":
    main()
