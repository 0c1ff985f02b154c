"""Turn a submission, a checker or an interactor into a command."""
