import unittest

from music.playlist import Playlist, UnknownTrack


class PlaylistTest(unittest.TestCase):
    def setUp(self):
        self.playlist = Playlist()
        for title in "abc":
            self.playlist.add(title, 60)

    def test_titles(self):
        self.assertEqual(self.playlist.titles(), ["a", "b", "c"])

    def test_positions_count_from_one(self):
        self.playlist.move("c", 1)
        self.assertEqual(self.playlist.titles(), ["c", "a", "b"])

    def test_an_unknown_track_is_refused(self):
        with self.assertRaises(UnknownTrack):
            self.playlist.move("z", 1)

    def test_a_bad_position_changes_nothing(self):
        with self.assertRaises(IndexError):
            self.playlist.move("a", 4)
        self.assertEqual(self.playlist.titles(), ["a", "b", "c"])
