from scorekeeper.tournament.organising import change as change
from scorekeeper.tournament.organising import import_ as import_
