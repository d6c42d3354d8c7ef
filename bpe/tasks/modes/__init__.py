"""The four ways to run a task.

          A move                                          Feedback
play      a wrong one leaves the board as it is           at once
homework  the board follows it, right or wrong            when the page chooses to show it
vote      one from each phone; the instructor's follows   at Reveal
paper     none                                            the key, which is `model.solve`
"""
