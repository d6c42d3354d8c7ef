"""Everything that we ask of a learner is a task, whether in a level, a vote, homework or on paper.

task     a frozen value, stored as JSON: a kind and its parameters. It gives one board after another
board    one question of a task, as far as it has been answered
kind     a class of task, in kinds/. A kind of board is drawn by templates/tasks/KIND.html
move     what the learner did, as data: an answer, a hint, an undo
verdict  a move on a board: right or wrong, and the mistake if the evidence singles one out
attempt  a task, its moves and a revision. All else is derived from these
mode     when a move is followed and when feedback comes, in modes/: play, homework, vote or paper
method   BPE, WordPiece or Unigram, in methods/. It is a parameter of a task, through its setup

A mode knows no kind, and a kind knows no mode.
"""
