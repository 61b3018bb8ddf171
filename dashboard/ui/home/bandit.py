"""The Home page's bandit: reinforcement learning small enough to play."""

from dataclasses import dataclass, field
from itertools import islice

import numpy as np
import streamlit as st

from ....engine import bandit
from ....engine.data.wording import counted
from ...scene.words import percent
from ..sheet import Node, action, show_sheet, tag

ARMS = "ABC"
LEARNER_PULLS = 30
MARKS_SHOWN = 14


@dataclass
class Game:
    seed: int
    history: list[bandit.Pull] = field(default_factory=list)
    revealed: bool = False

    def __post_init__(self) -> None:
        self.rng = np.random.default_rng(self.seed)
        self.chances = bandit.hidden_chances(self.rng)


@st.fragment
def show_bandit() -> None:
    game: Game = st.session_state.setdefault("game", Game(1))
    feedback = "Feedback comes only for the action tried. One arm pays more often than the others: can you find it?"
    tools = (
        action(f"Let a learner pull {LEARNER_PULLS} times", "learn"),
        action("Show the chances", "reveal", disabled=game.revealed),
        action("New game", "new"),
    )
    words = tag("div", tag("h3", "Reinforcement"), tag("p.aside", feedback), tag("p.actions", *tools))
    arms = tag(".arms", *(_arm(game, arm) for arm in range(len(ARMS))), tag("p.score", _score(game), role="status"))
    show_sheet("bandit", tag("section.box.bandit", words, arms, id="bandit"), on_act=_play)


def _play(act: str) -> None:
    game: Game = st.session_state.game
    if act == "new":
        st.session_state.game = Game(game.seed + 1)
    elif act == "reveal":
        game.revealed = True
    elif act == "learn":
        game.history += list(islice(bandit.epsilon_greedy(game.chances, game.history, game.rng), LEARNER_PULLS))
    else:
        game.history.append(bandit.pull(game.chances, ARMS.index(act), game.rng))


def _arm(game: Game, arm: int) -> Node:
    wins, pulls = (int(counts[arm]) for counts in bandit.tally(game.history, len(ARMS)))
    latest = [won for pulled, won in game.history if pulled == arm][-MARKS_SHOWN:]
    record = f"{wins} of {pulls} won: {percent(wins / pulls, 0)}" if pulls else "Not tried"
    return tag(
        ".arm",
        action(f"Pull {ARMS[arm]}", ARMS[arm], ".button.primary"),
        tag("span.marks", *(tag("i.won" if won else "i") for won in latest)),
        tag("span", record),
        tag("b", f"Pays {percent(game.chances[arm], 0)}" if game.revealed else "Pays ?"),
    )


def _score(game: Game) -> str:
    if not game.history:
        return "The learner mostly pulls the best arm so far (it exploits), and now and then any arm (it explores)."
    (arm, won), pulls = game.history[-1], len(game.history)
    total = f"{counted(sum(step.won for step in game.history), 'win')} in {counted(pulls, 'pull')}"
    best = f"The best arm alone would average {game.chances.max() * pulls:.1f}."
    return f"{ARMS[arm]} {'paid' if won else 'did not pay'}: {total}. " + (
        best if game.revealed else "What the other arms would have paid stays unknown."
    )
