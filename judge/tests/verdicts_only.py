"""The judge without its second runs, for a test that reads nothing of what they find.

They build each file again under the sanitizers, which is most of a short run.
"""

import runpy

from judge.commands import reporting

reporting.with_lucky_passes = lambda runs, *_: runs
reporting.diagnose = lambda runs, *_: runs
runpy.run_module("judge", run_name="__main__")
