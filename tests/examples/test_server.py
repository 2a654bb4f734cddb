"""Two real clients against the example server, on a loopback port of its own."""

import asyncio
import functools
import json

import pytest
import server
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosedError

from bubblegames import dumps, from_data, king


def at_a_table(test, config=None):
    async def run():
        table = server.Table(config or king.Config())
        async with asyncio.timeout(60), await table.listen(0) as listening:
            port = listening.sockets[0].getsockname()[1]

            def join(token):
                return connect(f"ws://127.0.0.1:{port}/{token}", proxy=None)

            async with join(table.tokens[0]) as ann, join(table.tokens[1]) as ben:
                assert [(await heard(client))["view"]["player"] for client in (ann, ben)] == [0, 1]
                await test(table, join, ann, ben)

    def plain():
        asyncio.run(run())

    return plain


async def heard(client):
    return json.loads(await client.recv())


@at_a_table
async def test_a_race_for_one_card_has_one_winner_who_alone_sees_it(table, join, ann, ben):
    await asyncio.gather(ann.send(dumps(king.Pick(0, 7))), ben.send(dumps(king.Pick(1, 7))))
    told = [await heard(ann), await heard(ben)]
    winner = told[0]["events"][0]["player"]
    assert told[winner]["events"][0]["card"] is not None
    assert told[1 - winner]["events"][0]["card"] is None
    assert (await heard((ben, ann)[winner]))["refusal"]["code"] == "card_gone"
    for seat, message in enumerate(told):
        assert message.keys() == {"view", "events"}
        assert from_data(message["view"], king.View) == king.view(table.state, seat)


@at_a_table
async def test_a_player_who_reconnects_gets_the_present_view_and_plays_on(table, join, ann, ben):
    await ann.send(dumps(king.Pick(0, 3)))
    held = (await heard(ann))["events"][0]["card"]
    await heard(ben)
    await ann.close()
    await ben.send(dumps(king.Pick(1, 4)))
    await heard(ben)
    async with join(table.tokens[0]) as ann:
        view = from_data((await heard(ann))["view"], king.View)
        assert (view.seats[0].hands[0].card, 4 in view.spots) == (held, False)
        await ann.send(dumps(king.PutBack(0, 0)))
        assert (await heard(ben))["events"][0]["type"] == "returned"


@at_a_table
async def test_a_malformed_message_is_answered_and_changes_nothing(table, join, ann, ben):
    before = table.state
    for message in (
        "{",
        b"\xff",
        "[]",
        '{"type": "tick", "ms": 9}',
        '{"type": "pick", "player": 0, "spot": 1.0}',
    ):
        await ann.send(message)
        assert (await heard(ann))["refusal"]["code"] == "malformed"
    assert table.state == before


@at_a_table
async def test_an_action_in_the_others_name_is_refused(table, join, ann, ben):
    before = table.state
    await ann.send(dumps(king.Pick(1, 0)))
    assert (await heard(ann))["refusal"]["code"] == "not_your_seat"
    assert table.state == before


@at_a_table
async def test_a_wrong_address_gets_no_seat(table, join, ann, ben):
    async with join("guess") as stranger:
        with pytest.raises(ConnectionClosedError, match="no such seat"):
            await stranger.recv()


@functools.partial(at_a_table, config=king.Config(time_limit_ms=50))
async def test_the_servers_clock_ends_the_game(table, join, ann, ben):
    clock = asyncio.create_task(table.keep_time())
    assert (await heard(ben))["view"]["reason"] == "time_up"
    clock.cancel()
