"""Says how a program is started for a case of interactive/."""

from .script import config_text, read_script

OPTIONS = {
    "": '"--engine"',
    "ai": '"--trace"',
    "human": '"--trace", "--north", "human"',
}
TYPED_GAME_SECONDS = 3  # nobody thinks there, and a missing line should show soon


def keys(data: bytes, more: str = "", config: str = "") -> bytes:
    """Return the case's NAME.toml, with `more` keys and another text of its config."""
    script = read_script(data)
    if script.config.quiet_turns:  # which is our addition to the task
        more += "optional = true\n"
    if script.north == "human" and "time_limit" not in more:
        more += f"time_limit = {TYPED_GAME_SECONDS}\n"
    files = f'[files]\n"game.cfg" = """\n{config or config_text(script.config)}"""\n'
    return f'args = ["game.cfg", {OPTIONS[script.north]}]\n{more}\n{files}'.encode()
