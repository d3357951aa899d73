import pytest
from msgspec.structs import replace

from gm_tools.errors import Refusal
from gm_tools.games import swind
from gm_tools.odds import evaluator


@pytest.mark.parametrize("file", ["coin_toss", "high_score"])
def test_a_game_with_no_evaluator_is_refused_even_if_a_helper_has_its_name(file):
    def play(deal):
        yield from swind.play(deal)

    play.__module__ = f"gm_tools.games.{file}"
    with pytest.raises(Refusal, match="Toss has no odds"):
        evaluator(replace(swind.GAME, title="Toss", play=play))
