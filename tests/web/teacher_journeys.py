"""In the example course, a teacher writes an assignment with no terminal, and looks at how a class is doing.

usage: teacher_journeys.py JUDGE [FOLDER_FOR_PICTURES]
"""

import re
import subprocess
import sys
import zipfile
from contextlib import ExitStack

from browser import Browser, example_server
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select

DESCRIPTION = "input:\n  # two numbers\n  - line: {a: 1..9, b: 100..109}\n"


def replace(box, text):
    box.send_keys(Keys.CONTROL, "a")
    box.send_keys(Keys.DELETE, text)


def open_part(teacher, name):
    teacher.find("#parts").find_element(By.LINK_TEXT, name).click()
    teacher.until(lambda: teacher.find("#parts [aria-current]").text == name, name)


def write_a_problem(teacher):
    teacher.follow("Assignments")
    teacher.sees("Write an assignment", "home")
    teacher.fill(title="Week 4", id="add\n")
    teacher.sees("The same as version 1", "assignment")
    open_part(teacher, "add")
    teacher.sees("Given up to")
    replace(teacher.find("#problem-form [name=title]"), "Add: two #numbers")
    teacher.type_code("Print **the sum** $a + b$.\n", "#statement-box")
    teacher.until(lambda: teacher.find("#preview strong").text == "the sum", "the preview")
    assert teacher.find("#preview .katex").is_displayed()
    teacher.type_code("print(sum(map(int, input().split())))\n", "#reference-box")
    teacher.type_code(DESCRIPTION.replace("line", "lien"), "#input-part")
    teacher.sees("did you mean 'line'?")
    teacher.type_code(DESCRIPTION, "#input-part")
    teacher.until(lambda: re.fullmatch(r"\d 10\d\s*", teacher.find("#examples pre").text), "examples")

    replace(teacher.find("#tests [name=given]"), "1 100")
    replace(teacher.find("#tests [name=expected]"), "102")
    teacher.driver.find_elements(By.CSS_SELECTOR, "#tests [data-part=add]")[1].click()
    teacher.press("9 109")
    teacher.click("Verify")
    teacher.until(lambda: teacher.find("#trial-state").text == "refused", "a refusal")
    assert "102" in teacher.find("#report").text, teacher.find("#report").text
    assert teacher.find("#tests [data-part=finding]").is_displayed()
    teacher.sees("Findings", "problem")
    teacher.find("#report a.place").click()
    teacher.until(lambda: "102" in teacher.editor("getSelection()", "#file-box"), "the line")
    teacher.sees("Add a file", "files")
    open_part(teacher, "add")
    teacher.until(lambda: teacher.find("#tests [name=expected]").is_displayed(), "the tests")
    replace(teacher.find("#tests [name=expected]"), "")


def try_as_a_student(teacher):
    teacher.click("Try as a student")
    teacher.sees("Nothing here is graded")
    assert teacher.find("h1").text == "Add: two #numbers"
    Select(teacher.find("#language")).select_by_value("python")
    teacher.type_code("print(101)")
    teacher.click("Submit")
    teacher.sees("The smallest input we found", "trial")
    assert "9 109" not in teacher.find("body").text
    teacher.follow("Back to the editor")


def add_problems(teacher):
    teacher.sees("Add the problem")
    for source, name in (("earlier:1:bank-account", "bank-account"), ("bundled:digit-sum", "digit-sum")):
        open_part(teacher, "Assignment")
        teacher.until(lambda: teacher.find("#assignment-form").is_displayed(), "the list")
        Select(teacher.find("[name=source]")).select_by_value(source)
        teacher.click("Add the problem")
        teacher.until(lambda name=name: teacher.find("#parts [aria-current]").text == name, name)
        teacher.sees("Test suite" if name == "bank-account" else "Hidden tests", name)
    replace(teacher.find("#tests [name=given]"), "[55")
    teacher.click("Publish as a new version")
    teacher.sees("A value on this page is not saved")
    teacher.find("#tests [name=given]").send_keys("]")
    replace(teacher.find("#tests [name=expected]"), "10")
    open_part(teacher, "Assignment")
    teacher.until(lambda: teacher.find("#assignment-form").is_displayed(), "the list")
    replace(teacher.find("#assignment-form [name=points]"), "45")
    teacher.driver.find_elements(By.CSS_SELECTOR, "[data-part=up]")[2].click()
    teacher.until(lambda: teacher.find("#parts a:nth-child(3)").text == "digit-sum", "the new order")


def download_and_publish(teacher, folder):
    teacher.find("#download").click()
    teacher.until(lambda: zipfile.is_zipfile(folder / "assignment.zip"), "the zip")
    zipfile.ZipFile(folder / "assignment.zip").extractall(folder / "week4")
    assert DESCRIPTION in (folder / "week4/add/problem.yaml").read_text()
    assert "# keep it secret" in (folder / "week4/assignment.yaml").read_text()
    assert "{arguments: [55], returns: 10}" in (folder / "week4/digit-sum/digit-sum.yaml").read_text()
    subprocess.run([sys.argv[1], "generate", folder / "week4/add", "--out", folder / "tests"], check=True)

    teacher.click("Publish as a new version")
    teacher.sees("Version 2 verified")
    teacher.pick_time("due", "2099-01-02T03:04")
    teacher.click("Save the settings")
    teacher.sees("due: from none to 2099-01-02 03:04:59")
    teacher.follow("Problems")
    teacher.sees("0 / 175")


def logins(teacher):
    script = (
        "return [...document.querySelectorAll('#grid tbody td:first-child')].map(cell => cell.textContent)"
    )
    return teacher.driver.execute_script(script)


def watch_the_class(teacher):
    teacher.follow("Assignments")
    teacher.follow("Week 3")
    teacher.sees("24 students; 0 in the queue", "grid")
    teacher.fill(find="예시 학생 2")
    teacher.until(lambda: logins(teacher) == ["99990002", "99990020", "99990022", "99990024"], "the search")
    teacher.follow("ID")
    teacher.until(lambda: logins(teacher) == ["99990024", "99990022", "99990020", "99990002"], "the order")
    teacher.follow("Insights")
    Select(teacher.find("[name=problem]")).select_by_value("middle-number")
    teacher.sees("does not compile")
    teacher.until(
        lambda: teacher.driver.refresh() or "Smallest failing" in teacher.find("#groups").text, "inputs"
    )
    teacher.sees("Not started", "insights")
    assert "99990001" in teacher.find("#not-started").text


def read_staff_pages_in_korean(teacher, folder):
    site = teacher.driver.current_url.partition("/assignments")[0]
    teacher.driver.get(site + "/?lang=ko")
    teacher.sees("과제 만들기", "ko-home")
    pages = {
        "/assignments/1/grid": "채점 대기",
        "/assignments/1/insights": "진행 추이",
        "/assignments/1/similar": "비슷한 제출",
        "/assignments/1/harden": "탐색",
        "/assignments/1/settings": "하루당 지각 감점",
        "/assignments/1/students/3": "점수 직접 정하기",
        "/assignments/2/edit#problem-1": "입력 예시",
        "/submissions/1": "코멘트 달기",
        "/people": "명단 가져오기",
        "/people/3": "활성",
        "/log": "공개: 아니요 → 예",
    }
    for path, words in pages.items():
        teacher.driver.get(site + path)
        teacher.sees(words, "ko" + re.sub(r"\W+", "-", path))
    teacher.driver.get(site + "/assignments/1/grid")
    teacher.find("[href$='report.zip']").click()
    teacher.until(lambda: zipfile.is_zipfile(folder / "report.zip"), "the report")
    zipfile.ZipFile(folder / "report.zip").extractall(folder / "report")
    teacher.driver.get((folder / "report/index.html").as_uri() + "#s2")
    teacher.sees("점수 분포", "ko-report")
    teacher.driver.get((folder / "report/feedback/99990003.html").as_uri())
    teacher.sees("99990003", "feedback")


def main():
    with ExitStack() as stack:
        server = example_server(stack)
        folder = server.folder
        teacher = Browser(stack, folder, "author")
        teacher.driver.get(server.process.stdout.readline().split()[-1])
        teacher.fill(password="correct horse\n")
        teacher.sees("Week 3")
        write_a_problem(teacher)
        try_as_a_student(teacher)
        add_problems(teacher)
        download_and_publish(teacher, folder)
        watch_the_class(teacher)
        read_staff_pages_in_korean(teacher, folder)


main()
