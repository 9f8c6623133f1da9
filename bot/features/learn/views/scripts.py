"""What each lesson says."""

from typing import NamedTuple

from bot.features.learn.course import Miss
from bot.i18n import N_


class Script(NamedTuple):
    title: str
    idea: str
    task: str
    # The basics have none of their own, so that a first game is few words away.
    praise: str = N_("Well done!")


SCRIPTS = {
    "step": Script(
        N_("One step"),
        N_("You are 🔵 Blue. Each step draws a line, and no line is used twice."),
        N_("Tap an arrow towards the top goal."),
    ),
    "line": Script(
        N_("Bounce off a line"),
        N_("Land on a line, and you step again."),
        N_("Blue buttons bounce. Try one."),
    ),
    "outline": Script(
        N_("Bounce off the outline"),
        N_("The outline bounces too. You cannot run along it."),
        N_("Bounce on the right."),
    ),
    "chain": Script(
        N_("Score!"),
        N_("Bounces chain together. One goal wins."),
        N_("Bounce into the top goal."),
    ),
    "own-goal": Script(
        N_("Own goal"),
        N_("The bottom goal is yours. Red buttons lose at once."),
        N_("Clear the ball to where Orange cannot score."),
    ),
    "trap": Script(
        N_("The trap"),
        N_("With no step left, you lose. Corners trap you."),
        N_("Get away."),
    ),
    "block": Script(
        N_("Block a goal"),
        N_("Orange can bounce too. Before you stop, follow the lines from there to your goal."),
        N_("Stop where Orange cannot score."),
        N_("Saved! No chain of bounces leads from there into your goal."),
    ),
    "ground": Script(
        N_("Gain ground"),
        N_("Old lines are stepping stones, whoever drew them."),
        N_("Reach row 5 or higher in one turn."),
        N_("From defence to attack in one turn. Look for the bounces first."),
    ),
    "no-bounce": Script(
        N_("Give nothing away"),
        N_("Stop away from lines and the outline, and your opponent gets only one step."),
        N_("Leave Orange no bounce."),
        N_("Orange has one step, and nothing more."),
    ),
    "two-turns": Script(
        N_("Think ahead"),
        N_("Push Orange into a tight spot, where every answer leaves you a chain to the goal."),
        N_("Win in two turns. Orange answers."),
        N_("Goal! Orange had no good answer. That is how strong players win."),
    ),
}

# `steps` are those of Orange's answer.
MISSES = {
    Miss.OWN_GOAL: N_("That is your own goal, so Orange wins. You attack the top one."),
    Miss.TRAPPED: N_("Trapped! You must step again, but no line is free there, so Orange wins."),
    Miss.NOT_FORWARD: N_("That is a legal step, but the goal that you attack is at the top."),
    Miss.NO_LINE: N_("Your turn ended before you touched a line. Step onto one first."),
    Miss.NO_OUTLINE: N_("Your turn ended before you touched the outline. Step onto it first."),
    Miss.NO_GOAL: N_("No line touched that point, so your turn ended there. Keep bouncing."),
    Miss.ORANGE_SCORES: N_("From there Orange scores with {steps}"),
    Miss.OWN_HALF: N_("Your turn ended short of row 5. Bounce upwards along the lines."),
    Miss.ORANGE_BOUNCES: N_("From there Orange bounces with {steps} and steps again."),
    Miss.ORANGE_ESCAPES: N_("Orange gets away with {steps} and you cannot score next turn."),
}
