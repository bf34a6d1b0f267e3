"""In a browser that blocks third-party cookies, an LMS is registered, a teacher picks an assignment in its
frame, and a student opens it.

usage: lms_journeys.py JUDGE [FOLDER_FOR_PICTURES]
"""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlencode

from browser import Browser, example_server
from selenium.webdriver.common.by import By


def in_frame(browser, words):
    browser.until(lambda: words in browser.find("body").text, f"the frame never shows {words!r}")


def open_in_lms(browser, lms, **wish):
    browser.driver.get(f"{lms}/course?{urlencode({'hint': json.dumps(wish)})}")
    browser.driver.get_log("browser")  # the LMS's own
    browser.driver.switch_to.frame(0)


def register(teacher, site, lms):
    teacher.driver.get(site + "/admin")
    teacher.follow("LMS and sign-in")
    teacher.find("summary").click()
    teacher.fill(name="Example LMS", addresses=lms)
    teacher.sees("What to enter in the LMS", "providers")
    teacher.click("Save")
    teacher.sees("Paste it into the LMS")
    query = urlencode({"openid_configuration": lms + "/configuration", "registration_token": "once"})
    teacher.driver.get(teacher.find("#secret").get_attribute("value") + "?" + query)
    teacher.sees("The LMS is registered", "registered")


def open_window(browser, words):
    in_frame(browser, words)
    browser.driver.find_element(By.PARTIAL_LINK_TEXT, words).click()
    browser.until(lambda: len(browser.driver.window_handles) == 2, "a window")
    browser.driver.switch_to.window(browser.driver.window_handles[1])


def pick_an_assignment(teacher, lms):
    who = {"sub": "t", "name": "Example Teacher", "roles": ["membership#Instructor"]}
    open_in_lms(teacher, lms, **who)
    open_window(teacher, "Open judge")
    teacher.sees("Which account", "linking")
    teacher.find("[value=session]").click()
    teacher.sees("Which course", "course")
    teacher.find("[name=course]").click()
    teacher.sees("Week 3")
    open_in_lms(teacher, lms, **who, select=True)
    in_frame(teacher, "Which assignment")
    teacher.check_accessibility("the choice")
    teacher.find("[name=assignment][value='1']").click()
    in_frame(teacher, "connects its grade column")
    teacher.click("Add it to the LMS")
    in_frame(teacher, "The LMS has the link")


def open_as_a_student(student, lms):
    open_in_lms(student, lms, sub="s", name="예시 학생", roles=["membership#Learner"], link="week-3")
    open_window(student, "judge 열기")
    student.sees("어느 계정", "linking")
    student.click("아직 계정이 없습니다")
    student.sees("Week 3", "landed")
    assert student.driver.current_url.endswith("/assignments/1")


def main():
    with ExitStack() as stack:
        server = example_server(stack)
        folder = server.folder
        mock = [sys.executable, "-B", Path(__file__).with_name("mock_lms.py")]
        platform = stack.enter_context(subprocess.Popen(mock, stdout=subprocess.PIPE, text=True))
        stack.callback(platform.terminate)
        lms, site = platform.stdout.readline().split()[0], f"http://127.0.0.1:{server.port}"

        teacher = Browser(stack, folder, "lms-teacher")
        teacher.driver.get(server.process.stdout.readline().split()[-1])
        teacher.fill(password="correct horse\n")
        teacher.sees("Week 3")
        register(teacher, site, lms)
        pick_an_assignment(teacher, lms)
        open_as_a_student(Browser(stack, folder, "lms-student", korean=True), lms)
        teacher.driver.get(site + "/lms")
        teacher.sees("not linked to the LMS", "lms")


main()
