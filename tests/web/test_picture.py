"""The picture and `why` are about the board that is on the screen, whatever finding is open."""


def struck_out(session, analysis, **fields):
    picture = session.post("picture", page=3, statuses=True, analysis=analysis["name"], **fields).json["svg"]
    return "removed" in picture.partition("<title>3:C2")[2].partition("</title>")[0]


def test_weapons_stay_drawn_at_a_fork_and_in_a_preview(sandbox, corridor):
    session = sandbox(corridor)
    session.edit("paint", cells=["2:C1", "2:D1"], tile="moss")
    analysis = session.analysis()
    kinds = [finding["kind"] for finding in analysis["findings"]]
    assert struck_out(session, analysis, route="found")
    assert struck_out(session, analysis, finding=kinds.index("fork"))
    assert not struck_out(session, analysis, route="")

    fix = {"finding": kinds.index("fix"), "route": "found"}
    session.analysis(lambda _news: struck_out(session, analysis, **fix))
    why = session.post("why", cell="3:C2", analysis=analysis["name"], **fix).json
    assert (why["fix"], why["status"], bool(why["later"])) == (fix["finding"], "deadly", True)
    assert session.analysis()["findings"] == analysis["findings"]
