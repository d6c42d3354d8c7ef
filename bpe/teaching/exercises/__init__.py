"""The Python exercises, which build up to a working tokenizer. They run in the learner's browser.

catalogue  the exercises in order, with their cases
cases      a case's input and expected output, from the engine, and cases drawn from seeds
programs   starters, model solutions and expected mistakes, from content/
harness    what runs a learner's program inside Pyodide
"""
