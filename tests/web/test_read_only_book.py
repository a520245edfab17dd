def test_a_read_only_book_is_left_alone_and_the_edits_are_kept(sandbox, corridor):
    original, session = corridor.read_text(), sandbox(corridor)
    session.edit("paint", cells=["2:A1"], tile="witch")
    corridor.chmod(0o444)
    assert "read-only" in session.post("edit", change="save").text
    assert corridor.read_text() == original
    corridor.chmod(0o644)
    session.edit("save")
    assert corridor.read_text() == original.replace("troll", "witch", 1)
