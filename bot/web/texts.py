"""The page's own texts, by the keys that it uses. The page fills in each `{name}`."""

from bot.i18n import N_

TEXTS = {
    # The frame
    "title": N_("Paper soccer"),
    "cutOff": N_("No connection. Trying again…"),
    "unheard": N_("The connection was lost, so that may not have arrived."),
    "menu": N_("Menu"),
    "flip": N_("Flip the pitch"),
    "sound": N_("Sound"),
    "paper": N_("Squared paper"),
    "chat": N_("Back to the chat"),
    "revoke": N_("Revoke my links"),
    "revoking": N_("Revoke all your touch board links? Your matches go on in the chat."),
    "close": N_("Close"),
    "cancel": N_("Cancel"),
    "undo": N_("Undo"),
    "reset": N_("Reset"),
    "help": N_(
        "Tap a point next to the ball, or drag through all its bounces. Drag back to undo. "
        "Lifting your finger on the last point plays the turn."
    ),
    "keys": N_(
        "Keys: those around S, the number pad, or the arrows (two at once for a diagonal). "
        "Backspace undoes, Enter confirms, and F flips."
    ),
    # The pitch
    "pitch": N_("The pitch"),
    "ball": N_("The ball is on {point}."),
    "goal": N_("Goal!"),
    "first": N_("Blue"),
    "second": N_("Orange"),
    "step0": N_("up"),
    "step1": N_("up-right"),
    "step2": N_("right"),
    "step3": N_("down-right"),
    "step4": N_("down"),
    "step5": N_("down-left"),
    "step6": N_("left"),
    "step7": N_("up-left"),
    "ends": N_("ends the turn"),
    "bounces": N_("bounces"),
    "scores": N_("scores"),
    "loses": N_("loses at once"),
    # A match
    "yourTurn": N_("Your turn"),
    "bounce": N_("Bounce, go again"),
    "sending": N_("Sending your turn…"),
    "dragHint": N_("Drag the ball, or tap a point next to it"),
    "tryHint": N_("Meanwhile you can try lines for both sides"),
    "trial": N_("Nothing here is played for real"),
    "watching": N_("You are watching"),
    "here": N_("At the touch board"),
    "wins": N_("Games won: {count}"),
    "hurry": N_("Your time is running out."),
    "askTurn": N_("End your turn on {point}?"),
    "askLosing": N_("This loses at once. Are you sure?"),
    "askProposal": N_("Propose this turn to your team?"),
    "play": N_("Play it"),
    "propose": N_("Propose it"),
    "proposal": N_("Back proposal {letter}. Votes: {count}"),
    "voteCloses": N_("The vote closes in {time}"),
    "resign": N_("Resign"),
    "takeback": N_("Takeback"),
    "takebackAsked": N_("{player} asks to take back a turn."),
    "takebackWaits": N_("Your opponent decides on the takeback."),
    "accept": N_("Accept"),
    "decline": N_("Decline"),
    "rematch": N_("Rematch"),
    "rematchOffered": N_("{player} has asked for a rematch."),
    "waitingFor": N_("Waiting for {player} to answer"),
}
