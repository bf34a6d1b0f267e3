"""A teacher and a student use the server in Chromium.

usage: journeys.py JUDGE [FOLDER_FOR_PICTURES]
"""

import gzip
import re
import tempfile
from contextlib import ExitStack
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from browser import Browser, Server
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select

FILES = {
    "week.yaml": "format: 1\ntitle: Week 3\ndue: 2099-03-14 23:59 Asia/Seoul\nlate: {per_day: 10%}\n"
    "problems: [{problem: sum.yaml, points: 100}]\n",
    "sum.yaml": "format: 1\ntitle: Sum\nstatement: sum.md\nreference: right.py\n"
    "input: [{line: {a: 0..99999, b: 0..99999}}]\nsamples: [{input: 1 2, output: 3}]\n"
    "tests: [{input: 10 20, output: 30}, {input: 61234 10000, output: 71234}]\n",
    "sum.md": "Print $a + b$, where $0 \\le a, b < 10^5$.\n",
    "sum.ko.md": "# 덧셈\n\n두 수의 합 $a + b$를 출력하세요. ($0 \\le a, b < 10^5$)\n",
    "right.py": "print(sum(map(int, input().split())))\n",
}
SLOW = "import time\ntime.sleep(1)\n" + FILES["right.py"]
ROSTER = "학번,이름,분반\n99990001,예시 하나,A\n99990002,예시 둘,B\n"
SHEET = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (7)\nPoints Possible,,,,,100\nOne,1,99990001,one,A,\n"
)


def set_up_course(teacher, link, folder):
    teacher.driver.get(link)
    teacher.sees("Set up the course", "setup")
    teacher.fill(login="teacher", name="Teacher Example", password="correct horse\n")
    teacher.sees("Upload an assignment", "home")
    teacher.fill(files="\n".join(str(folder / name) for name in FILES))
    teacher.click("Upload")
    teacher.sees("Save the settings", "settings")
    assert "Week 3" in teacher.find(".tabs").text
    assert teacher.find("#zone").get_attribute("value") == "Asia/Seoul"
    assert teacher.find("[name=due] + input").get_property("value") == "2099-03-14T23:59"
    assert teacher.find("[name=due] ~ small").text == "Asia/Seoul"
    teacher.find("[type=checkbox][name=published]").click()
    teacher.fill(attempts="3\n")
    teacher.sees("The settings are saved.")

    teacher.follow("People")
    teacher.fill(file=str(folder / "roster.csv"))
    teacher.click("Import")
    teacher.sees("added as student of A", "preview")
    teacher.click("Apply these changes")
    teacher.sees("2 students added", "people")
    teacher.click("Make links")
    return re.findall(r"http\S+", teacher.downloaded(folder / "sign-in-links.csv"))


def solve_by_keyboard(student, link):
    student.driver.get(link)
    student.sees("Choose a password", "link")
    student.tab_to("A new password")
    student.press("battery staple\n")
    student.sees("Week 3", "home")
    student.tab_to("Week 3")
    student.press("\n")
    student.sees("Attempts: 0 / 3", "assignment")
    student.tab_to("Sum")
    student.press("\n")
    student.sees("Sample 1")
    assert student.find(".statement .katex").is_displayed()
    student.tab_to("Language")
    student.press("Python")
    student.tab_to("Code")
    student.press("print(sum(map(int, input().split())) % 1000)", Keys.ESCAPE)
    student.tab_to("Try on the samples")
    student.press("\n")
    student.sees("Your try", "problem")
    assert "accepted" in student.find("#result").text
    student.sees("Draft saved")
    student.driver.refresh()
    student.tab_to("Code")
    student.press(Keys.ESCAPE)
    student.tab_to("Submit")
    student.press("\n")
    student.sees("The smallest input we found", "workspace")
    assert "wrong answer" in student.find("#result").text
    student.tab_to("Run on the smallest failing input")
    student.press("\n")
    student.sees("Your try", "smallest")
    assert "Expected output\n1000" in student.find("#result").text
    assert sum(map(int, student.find("[name=input]").get_property("value").split())) == 1000
    check_weight(student)


def check_weight(student):
    names = "return performance.getEntriesByType('resource').map(one => one.name)"
    scripts = [name for name in student.driver.execute_script(names) if name.endswith(".js")]
    fetch = build_opener(ProxyHandler({})).open
    weight = sum(len(gzip.compress(fetch(name).read())) for name in scripts)
    print(f"the problem page's {len(scripts)} scripts weigh {weight} bytes compressed")
    assert any("katex" in name for name in scripts) and weight < 300_000


def work_on_several_files(student, problem):
    student.driver.get(problem)
    student.type_code("import helper\nprint(helper.add(input()))")
    student.click("Add a file")
    student.driver.switch_to.alert.send_keys("helper.py")
    student.driver.switch_to.alert.accept()
    student.type_code("def add(line):\n    return 1 / 0\n")
    student.click("solution.py")
    student.driver.execute_script("document.querySelector('form details').open = false")
    ActionChains(student.driver).key_down(Keys.CONTROL).send_keys("\n").key_up(Keys.CONTROL).perform()
    student.sees("ZeroDivisionError", "several-files")
    student.driver.find_elements(By.CSS_SELECTOR, "#result a.place")[-1].click()
    assert student.find("[aria-pressed=true]").text == "helper.py"
    assert student.editor("getSelection()") == "    return 1 / 0"


def change_device(student, other, problem):
    student.sees("Draft saved")
    other.driver.get(problem)
    other.fill(login="99990001", password="battery staple\n")
    other.sees("helper.py")
    other.type_code("on the other device")
    other.sees("Draft saved")
    student.type_code("on the first")
    student.until(lambda: student.find("#conflict").is_displayed(), "a choice")
    student.driver.get_log("browser")  # the refusal
    student.click("Use that one")
    student.sees("on the other device")
    student.click("helper.py")
    student.click("Delete")
    student.driver.switch_to.alert.accept()
    student.sees("Draft saved")


def submit_without_scripts(student, problem):
    student.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    student.driver.get(problem)
    assert student.find("#source").get_property("value") == "on the other device"
    student.click("Try on the samples")
    student.until(
        lambda: student.driver.refresh() or "SyntaxError" in student.find("#result").text, "a result"
    )


def solve_on_a_phone(student, link, folder):
    student.driver.get(link)
    student.sees("비밀번호 설정")
    student.fill(password="battery staple\n")
    student.sees("마감", "home")
    student.follow("Week 3")
    student.follow("덧셈")
    student.sees("두 수의 합")
    Select(student.find("#language")).select_by_value("python")
    student.fill(source="print(input()[::-1])")
    student.find("form summary").click()
    student.fill(input="olleh")
    student.click("이 입력으로 실행")
    student.sees("hello", "problem")
    student.fill(files=str(folder / "right.py"))
    student.click("제출")
    student.sees("맞았습니다")
    student.sees("성적에 반영", "attempts")
    table = student.find("#attempts .scroll")
    assert table.get_property("scrollWidth") <= table.get_property("clientWidth")
    student.follow("예시 둘")
    student.sees("스크립트용 토큰", "account")
    student.click("로그아웃")
    student.sees("처음이거나", "sign-in")


def lose_nothing(student, server):
    """The session ends while the student types, and the server stops while a result is awaited."""
    student.follow("Week 3")
    student.follow("Sum")
    student.sees("Your attempts")
    student.type_code(SLOW)
    student.driver.delete_cookie("session")
    student.click("Submit")
    student.until(lambda: "You are not signed in" in student.find("body").text, "a refusal")
    student.follow("Sign in again")
    student.fill(login="99990001", password="battery staple\n")
    student.until(lambda: "Your attempts" in student.find("body").text, "the problem")
    student.driver.get_log("browser")  # the refusals
    student.sees("time.sleep", "signed-in-again")
    student.click("Submit")
    student.sees("Judging")
    server.stop()
    student.until(lambda: student.find("#offline").is_displayed(), "a word on the connection")
    server.start()
    student.until(lambda: "accepted" in student.find("#result").text, "the result")
    student.driver.get_log("browser")  # the failed fetches
    assert not student.find("#offline").is_displayed()

    student.sees("Draft saved")
    server.stop()
    student.type_code("never_sent")
    student.click("Submit")
    student.until(lambda: "may not have been sent" in student.find("#refusal").text, "a word on the attempt")
    student.until(lambda: "only in this browser" in student.find("#draft").text, "a word on the draft")
    problem = student.driver.current_url
    student.driver.get("about:blank")
    server.start()
    student.driver.get_log("browser")  # the failed fetches
    student.driver.get(problem)
    student.sees("never_sent")
    student.sees("Draft saved")
    student.follow("Compare")
    student.sees("Attempt 1", "changes")
    return problem


def mark(teacher, folder):
    teacher.sees("AC 100", "grid")  # it has been open since before anybody submitted
    earned = re.search(r"WA (\S+)", teacher.find("#grades").text)[1]
    teacher.follow("WA")
    teacher.fill(text="Mind the large sums.")
    teacher.click("Comment")
    teacher.sees("can now read your comment", "submission")
    teacher.follow("attempts and score")
    teacher.fill(score="70", reason="a small slip\n")
    teacher.sees(f"override, from {earned} to 70")
    teacher.click("Apply these changes")
    teacher.sees("The score is set.")
    teacher.pick_time("until", "2099-03-16T23:59")
    teacher.click("Save")
    teacher.sees("Nothing is saved yet")
    teacher.click("Apply these changes")
    teacher.sees("times are saved", "student")
    assert teacher.find("[name=until]").get_attribute("value") == "2099-03-16 23:59:59"
    teacher.follow("Similar")
    teacher.sees("Evidence to read", "similar")
    teacher.follow("Settings")
    teacher.click("Regrade")
    teacher.sees("will be judged again")
    teacher.sees("0 in the queue")
    teacher.find("[href$='grades.csv']").click()
    assert "99990001,예시 하나,70,70,100" in teacher.downloaded(folder / "grades.csv")
    teacher.fill(file=str(folder / "sheet.csv"))
    teacher.click("Fill it in")
    teacher.sees("is filled in", "sheet")
    teacher.find("[download]").click()
    assert "one,A,70" in teacher.downloaded(folder / "upload.csv")
    teacher.follow("Log")
    teacher.sees("to 70: a small slip", "log")


def main():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for name, text in {**FILES, "sheet.csv": SHEET}.items():
            (folder / name).write_text(text)
        (folder / "roster.csv").write_text(ROSTER, "cp949")
        server = Server(folder)
        server.start()
        stack.callback(server.stop)
        link = server.process.stdout.readline().split()[-1]

        teacher = Browser(stack, folder, "teacher")
        links = set_up_course(teacher, link, folder)
        teacher.follow("Assignments")
        teacher.follow("Week 3")
        student = Browser(stack, folder, "student")
        solve_by_keyboard(student, links[0])
        solve_on_a_phone(Browser(stack, folder, "phone", phone=True), links[1], folder)
        mark(teacher, folder)
        student.follow("Assignments")
        student.sees("You have a new comment")
        student.follow("You have a new comment")
        student.sees("Mind the large sums.")
        student.follow("Week 3")
        student.sees("a small slip (Teacher Example)")
        problem = lose_nothing(student, server)
        work_on_several_files(student, problem)
        other = Browser(stack, folder, "other")
        change_device(student, other, problem)
        submit_without_scripts(other, problem)


main()
