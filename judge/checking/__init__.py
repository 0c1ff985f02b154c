"""Answer one question: is this output right?"""
