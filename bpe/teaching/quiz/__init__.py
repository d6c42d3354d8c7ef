"""The quizzes and the review: questions from a bank or on generated corpora, and their rules."""
