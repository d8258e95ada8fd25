class UnknownTrack(Exception):
    pass


class Playlist:
    def __init__(self):
        self.tracks = []

    def add(self, title, seconds):
        self.tracks.append({"title": title, "seconds": seconds})

    def index_of(self, title):
        for index, track in enumerate(self.tracks):
            if track["title"] == title:
                return index
        raise UnknownTrack(title)

    def titles(self):
        return [track["title"] for track in self.tracks]
