"""In the example course, a teacher marks by hand and runs the course, and a student on a phone appeals.

usage: department_journeys.py JUDGE [FOLDER_FOR_PICTURES]
"""

import zipfile
from contextlib import ExitStack

from browser import Browser, example_server
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select

PROBLEM = "/problems/middle-number"
ADVICE = "Say what this name stands for."
QUESTION = "변수 이름은 문제에 나온 대로 썼습니다."
ANSWER = "맞습니다. 점수를 고쳤습니다."


def send(browser, action, **fields):
    """Types over the fields of the last form with such an address, and presses Enter."""
    form = browser.driver.find_elements(By.CSS_SELECTOR, f"form[action$='{action}']")[-1]
    for name, text in fields.items():
        box = form.find_element(By.NAME, name)
        box.clear()
        box.send_keys(text)
    turn_page(browser, lambda: browser.press(Keys.ENTER))


def turn_page(browser, act):
    browser.driver.execute_script("window.isOld = true")
    act()
    script = "return !window.isOld && document.readyState == 'complete'"
    browser.until(lambda: browser.driver.execute_script(script), "the next page")


def click(browser, words):
    turn_page(browser, lambda: browser.click(words))


def open_tab(browser, words):
    browser.follow("Week 3")
    browser.follow(words)


def sign_in(browser, link):
    browser.driver.get(link)
    turn_page(browser, lambda: browser.fill(password="correct horse\n"))


def set_up_the_course(teacher):
    teacher.follow("Course settings")
    send(teacher, "/categories", name="Homework", weight="60")
    send(teacher, "/settings", late_days="2")
    teacher.sees("Nothing is saved yet")
    click(teacher, "Apply these changes")
    teacher.sees("Homework", "course-settings")
    teacher.follow("Assignments")
    open_tab(teacher, "Settings")
    Select(teacher.find("[name=category]")).select_by_value("Homework")
    send(teacher, "/1/settings", team_size="2")
    if teacher.driver.find_elements(By.ID, "confirm"):
        click(teacher, "Apply these changes")

    teacher.follow("Marking")
    send(teacher, PROBLEM + "/rubric", points="10")
    click(teacher, "Apply these changes")
    send(teacher, PROBLEM + "/rubric/items", text="Easy to follow", points="6")
    send(teacher, PROBLEM + "/rubric/items", text="Good names", points="4")
    teacher.sees("Start marking", "rubrics")

    teacher.follow("Administration")
    teacher.sees("Add a teacher", "admin")
    send(teacher, "/admin/link", login="99990002")
    return teacher.find("#secret").get_attribute("value")


def form_a_team(student, classmates_link, own_link):
    sign_in(student, classmates_link)
    open_tab(student, "내 팀")
    send(student, "/team", login="99990001")
    student.sees("수락 대기", "invited")
    click(student, "로그아웃")
    sign_in(student, own_link)
    open_tab(student, "내 팀")
    student.sees("초대한 사람", "invitation")
    click(student, "수락")
    student.sees("예시 학생 2", "team")


def move_a_student(teacher):
    teacher.follow("judge")
    open_tab(teacher, "Teams")
    send(teacher, "/teams", login="99990024", team="Owls")
    if teacher.driver.find_elements(By.ID, "confirm"):
        click(teacher, "Apply these changes")
    teacher.sees("Owls", "teams")
    assert "Example Student 1" in teacher.find("main").text


def mark_by_keyboard(teacher):
    def turn(*keys):
        turn_page(teacher, lambda: teacher.press(*keys))

    teacher.follow("Grades")
    teacher.until(lambda: "; 0 in the queue" in teacher.find("main").text, "the judging")
    teacher.follow("Marking")
    teacher.tab_to("Start marking")
    turn(Keys.ENTER)
    assert "99990001" in teacher.find("h1").text
    teacher.press("212")
    assert teacher.find("#marks-total").text == "6"
    teacher.press("c", ADVICE)
    teacher.driver.switch_to.active_element.send_keys(Keys.SHIFT, Keys.TAB)
    teacher.press("2")
    teacher.tab_to("Keep it to use again")
    teacher.press(" ")
    teacher.driver.switch_to.active_element.send_keys(Keys.CONTROL, Keys.ENTER)
    teacher.until(lambda: ADVICE in teacher.find("#saved").text, "the saved comment")
    teacher.sees("not marked yet", "marking")
    assert ":2 " + ADVICE in teacher.find("#comments").text, teacher.find("#comments").text
    assert teacher.driver.find_elements(By.CSS_SELECTOR, "nav.tabs"), "the comment took the tabs away"
    turn(Keys.ENTER)
    assert "The marks are saved." in teacher.find("main").text
    turn("k")
    assert teacher.find("#marks-total").text == "6"
    assert "marked by example-teacher" in teacher.find("#marking-tools").text

    turn("j")
    while not teacher.driver.find_elements(By.NAME, "alike"):
        turn("j")
        assert teacher.driver.find_elements(By.ID, "marks-form"), "nobody fails like another"
    teacher.press("2ac")
    teacher.tab_to(ADVICE)
    teacher.press(Keys.ENTER)
    teacher.driver.switch_to.active_element.send_keys(Keys.CONTROL, Keys.ENTER)
    teacher.until(lambda: ADVICE in teacher.find("#comments").text, "the comment used again")
    teacher.sees("who fail in the same way", "group")
    others = len(teacher.find("[name=alike]").get_attribute("value").split())
    turn(Keys.ENTER)
    assert f"also for the others: {others}" in teacher.find("main").text
    teacher.follow("Marking")
    assert f"Marked: {2 + others} /" in teacher.find("main").text


def release_the_marks(teacher, student):
    student.follow("Week 3")
    student.sees("결과가 공개되면 볼 수 있습니다", "unreleased")
    assert "Easy to follow" not in student.driver.page_source
    click(teacher, "Release the marks")
    teacher.sees("Nothing is saved yet", "release")
    click(teacher, "Apply these changes")
    teacher.sees("Students see their marks")
    student.driver.refresh()
    student.sees("+6 Easy to follow", "marks")
    student.follow("채점 결과와 코멘트")
    student.sees(ADVICE, "comment")


def appeal(teacher, student):
    student.follow("Week 3")
    student.driver.get(student.driver.current_url + PROBLEM)
    student.fill(text=QUESTION)
    click(student, "이의 신청하기")
    student.sees("답변 대기", "appeal")
    teacher.follow("Appeals")
    teacher.sees(QUESTION, "appeals")
    teacher.follow("Week 3")
    teacher.sees("it gets the same verdict and score", "appeal")
    teacher.fill(text=ANSWER, score="28")
    click(teacher, "Answer")
    assert "The student can now read your answer" in teacher.find("main").text
    student.follow("judge")
    student.follow("이의 신청에 답변이 등록되었습니다")
    student.sees(ANSWER, "answer")
    assert student.find("#standing .score").text == "34 / 40"


def read_the_totals(teacher, student):
    student.follow("학기 성적")
    student.sees("지각 유예일 2일 중 0일을 썼습니다", "totals")
    teacher.follow("Totals")
    teacher.sees("99990024", "totals")
    assert teacher.find("#totals td b").text == student.find("header .score b").text


def end_the_term(teacher, folder):
    teacher.follow("Course settings")
    teacher.find("[href$='export.zip']").click()
    teacher.until(lambda: zipfile.is_zipfile(folder / "course-1.zip"), "the export")
    teacher.find("[type=checkbox][name=archived]").click()
    click(teacher, "Save the settings")
    send(teacher, "/copy", new_title="Next term")
    teacher.sees("The course is copied", "copy")
    open_tab(teacher, "Marking")
    assert teacher.find("[value='Good names']").is_displayed()
    teacher.follow("Courses")
    teacher.sees("Example course archived", "courses")


def main():
    with ExitStack() as stack:
        server = example_server(stack)
        folder = server.folder
        teacher = Browser(stack, folder, "marker")
        student = Browser(stack, folder, "member", phone=True)
        teachers_link, students_link = (server.process.stdout.readline().split()[-1] for _ in range(2))
        student.driver.get(f"http://127.0.0.1:{server.port}/forgot")
        student.sees("선생님께 로그인 링크를 요청하세요", "forgot")
        sign_in(teacher, teachers_link)
        form_a_team(student, set_up_the_course(teacher), students_link)
        move_a_student(teacher)
        mark_by_keyboard(teacher)
        release_the_marks(teacher, student)
        appeal(teacher, student)
        read_the_totals(teacher, student)
        end_the_term(teacher, folder)


main()
