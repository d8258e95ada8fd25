goal: Add Playlist.move(title, position), which puts a track at another place in the list
criteria:
  - run: python3 -m unittest discover -s tests
