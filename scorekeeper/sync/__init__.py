"""Where copies of a game meet: the outbox, imports, kept tables and open conflicts. No SQL.

Each of them prepares the incoming copy, hands it to `reconcile.reconcile`, and reports the outcome.
"""
