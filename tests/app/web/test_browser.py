"""Whole consultations in real Chromium."""

import shutil

import pytest
import roughcut
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PATIENCE = 30_000
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
CASE = {"headache": "yes", "temperature": "38,2", "age": "70"}

CHINESE = """
title "感冒分诊"
attribute 症状: any of 咳嗽, 流涕, 肌肉酸痛
  ask "有哪些症状？"
attribute 体温: number 34..43
  ask "体温是多少？"
  ask after 症状
  term 偏高 = rising(38.5, 0.5, 0.05)
attribute 诊断: 流感, 感冒
rule 一: if 症状 = 肌肉酸痛 and 体温 is 偏高 then 诊断 = 流感
"""

MARKUP = "\"'><img src=x onerror=alert(1)>{{7*7}}"
MARKED_UP = """
title "@"
attribute `@`: "@", no
  ask "@"
attribute `@n`: number
  unit "@"
  term `@` = rising(1, 1, 0)
attribute `@g`: "@", no
table `@` -> `@g`
  | `@` | `@g` |
  | "@" | "@"  |
  | no  | no   |
rule `@`: if `@` = "@" and `@n` is `@` then `@g` = "@" because "@"
""".replace("@", MARKUP.replace('"', '\\"'))


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("there is no Chromium on the PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser):
    """Open a server's page as a new user. A script's error, a breach of policy or an outside request fails the test."""
    faults = []

    def visit(server, **device):
        page = browser.new_page(**device)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: line.text.startswith("Failed to load resource") or faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(server.url) or faults.append(request.url))
        page.goto(server.url)
        expect(page.locator("#prompt")).to_be_visible()
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert not faults


def goal(page, name):
    return page.locator(f"[data-goal={name}]")


def answer_all(page, case):
    while page.locator("#question").count():
        name, before = page.get_attribute("#question", "data-name"), page.locator(".answer").count()
        if page.locator("#typed").count():
            page.fill("#typed", case[name])
            page.click("#question .primary")
        else:
            page.get_by_role("button", name=case[name], exact=True).click()
        expect(page.locator(".answer")).to_have_count(before + 1)


def tab_to(page, selector):
    for _ in range(60):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the keyboard cannot reach {selector}")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_answer_explain_change_and_print(serve, visit, flu):
    page = visit(server := serve(flu))
    expect(goal(page, "advice")).to_contain_text("0 – 0.9")
    page.get_by_text("Why is this asked?").click()
    expect(page.locator(".ask .explanation")).to_contain_text("could help to decide")
    answer_all(page, CASE)
    expect(goal(page, "advice").locator(".verdict")).to_have_text("rest, see doctor")
    expect(goal(page, "advice")).to_contain_text("Flu is dangerous late in life")
    expect(page.locator("[data-answer=temperature] .marker")).to_have_text("38.2")
    goal(page, "flu").get_by_text("Why not…?").click()
    page.get_by_text("Why not “no”?").click()
    expect(goal(page, "flu")).to_contain_text("instead of 38.2 °C")

    assert (page.url, visit(server).locator(".answer").count()) == (server.url, 0)
    page.get_by_role("link", name="Rules").click()
    page.get_by_role("link", name="Consultation").click()
    page.locator("[data-answer=temperature] button").click()
    expect(page.locator("#typed")).to_have_value("38.2")
    page.get_by_role("button", name="normal").click()
    expect(goal(page, "flu").locator(".verdict")).to_have_text("no")
    expect(goal(page, "advice")).not_to_contain_text("rest, see doctor")

    page.evaluate("window.print = () => dispatchEvent(new Event('beforeprint')); null")
    page.get_by_role("button", name="Print").click()
    page.emulate_media(media="print")
    expect(page.locator("#date")).to_be_visible()
    expect(goal(page, "flu").get_by_text("e1, e4")).to_be_visible()
    expect(page.locator("button:visible")).to_have_count(0)


def test_by_keyboard_alone(serve, visit, flu):
    text = flu.read_text("utf-8").replace('headache?"', 'headache?" ask after temperature')
    flu.write_text(text.replace("goal flu, advice", "goal flu"), "utf-8")
    page = visit(serve(flu))
    page.keyboard.type("99\n")
    expect(page.locator("#refusal")).to_contain_text("a number from 34 to 43")
    page.keyboard.type("38.2\n")
    expect(page.locator("#prompt")).to_contain_text("headache")
    page.keyboard.press("0")
    expect(page.locator("[data-answer=headache]")).to_contain_text("not known")
    tab_to(page, "[data-action=change][value=headache]")
    page.keyboard.press("Enter")
    expect(page.locator(".ask")).to_contain_text("Change an answer")
    page.keyboard.press("1")
    expect(goal(page, "flu").locator(".verdict")).to_have_text("yes")
    expect(page.locator("#announcement")).to_contain_text("flu: yes")


def test_a_double_click_answers_one_question(serve, visit, kb_file):
    names = "".join(f"attribute {name}: yes, no\n" for name in "abc")
    page = visit(serve(kb_file(f"{names}rule r: if a = yes and b = yes then c = yes")))
    page.get_by_role("button", name="yes").hover()
    for count in 1, 2:
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator(".answer")).to_have_count(1)
    page.get_by_role("button", name="Back").click()
    expect(page.locator(".answer")).to_have_count(0)


def test_in_chinese_on_a_phone(serve, visit, kb_file):
    page = visit(serve(kb_file(CHINESE)), **PHONE)
    assert page.get_attribute("html", "lang") == "zh-Hans"
    page.get_by_label("咳嗽").tap()
    page.get_by_label("肌肉酸痛").tap()
    page.get_by_role("button", name="继续").tap()
    expect(page.locator("#prompt")).to_have_text("体温是多少？")
    assert fits_the_screen(page)
    answer_all(page, {"体温": "３９．５"})
    expect(goal(page, "诊断").locator(".verdict")).to_have_text("流感")
    expect(page.locator("[data-answer=症状]")).to_contain_text("咳嗽, 肌肉酸痛")
    assert fits_the_screen(page)


def test_saving_the_file_loses_no_answer(serve, visit, flu):
    page, text = visit(server := serve(flu)), flu.read_text("utf-8")
    answer_all(page, CASE)
    flu.write_text(text.replace("goal flu", "goal flue"), "utf-8")
    expect(page.locator("#errors")).to_contain_text("did you mean 'flu'?")
    expect(goal(page, "advice").locator(".verdict")).to_have_text("rest, see doctor")

    flu.write_text(text.replace("0..120", "0..69").partition('test "')[0], "utf-8")
    expect(page.locator("[data-answer=age]")).to_contain_text("no longer takes this answer")
    page.fill("#typed", "6")
    flu.write_text(text.replace("0..120", "0..68").partition('test "')[0], "utf-8")
    expect(page.locator("#hint")).to_contain_text("68")
    expect(page.locator("#typed")).to_have_value("6")

    flu.write_text(text, "utf-8")
    expect(page.locator("[data-answer=age] strong")).to_have_text("70")
    server.stop()
    expect(page.locator("#offline")).to_be_visible()


def test_markup_in_the_file_stays_text_on_every_page(serve, visit, kb_file):
    page = visit(server := serve(kb_file(MARKED_UP)), **PHONE)
    answer_all(page, {MARKUP: MARKUP, f"{MARKUP}n": "2"})
    expect(page.locator(".verdict")).to_have_text(MARKUP)
    for path in "", "rules", "checks", "graph", "tables":
        page.goto(server.url + path)
        expect(page.locator("main")).to_contain_text("{{7*7}}")
        assert (page.title(), page.locator("img").count(), fits_the_screen(page)) == (MARKUP, 0, True), path


def test_a_consultation_is_saved_and_opened_again(serve, visit, flu, tmp_path):
    def open_saved(page, path):
        with page.expect_file_chooser() as choosing:
            page.get_by_role("button", name="Open…").click()
        choosing.value.set_files(path)

    server, saved = serve(flu), tmp_path / "visit.json"
    first = visit(server)
    first.fill("#typed", "38,2")
    first.keyboard.press("Enter")
    with first.expect_download() as downloading:
        first.get_by_role("button", name="Save").click()
    downloading.value.save_as(saved)
    assert roughcut.load(flu).resume(saved).answers == {"temperature": 38.2}

    second = visit(server)
    open_saved(second, flu)
    expect(second.locator("#unopened")).to_contain_text("not a roughcut consultation")
    open_saved(second, saved)
    expect(second.locator("[data-answer=temperature]")).to_contain_text("38.2")
    expect(second.locator("#prompt")).to_contain_text("headache")
