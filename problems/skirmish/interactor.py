"""Judge anyone's game by the rules: through engine mode, or as it is played."""

from .interactive.console_exam import ConsoleExam
from .interactive.engine_exam import EngineExam, Program
from .interactive.script import read_script


def interact(data: bytes, program: Program) -> None:
    """Raise ValueError at the first answer that breaks a rule."""
    try:
        script = read_script(data)
    except ValueError as error:  # which would be blamed on the program
        raise SyntaxError(f"in the case, {error}") from None
    exam: EngineExam | ConsoleExam = EngineExam(program, script.config)
    if script.north:
        exam = ConsoleExam(
            program, script.config, north_is_typed=script.north == "human"
        )
    for method, arguments in script.steps:
        getattr(exam, method)(*arguments)
    exam.finish()
