from derev_training.labellers import MajorityVote


def test_fake_needs_more_than_half_of_the_votes_cast():
    votes = [[1, 1, 1, 0], [1, 1, 0, 0], [1, 1, 0, None], [1, None, None, None], [None] * 4]
    assert MajorityVote().fit_predict(None, votes).tolist() == [1, 0, 1, 1, 0]
