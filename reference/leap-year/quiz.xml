<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="coderunner">
    <name><text>Leap year</text></name>
    <questiontext format="html"><text><![CDATA[<p>Write the C function <code>bool is_leap(int year)</code>.</p>]]></text></questiontext>
    <defaultgrade>10</defaultgrade>
    <coderunnertype>c_function</coderunnertype>
    <allornothing>0</allornothing>
    <answerpreload><![CDATA[bool is_leap(int year) {
}]]></answerpreload>
    <answer><![CDATA[bool is_leap(int year) {
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}]]></answer>
    <testcases>
      <testcase useasexample="1" mark="1">
        <testcode><text>printf("%d\n", is_leap(2024))</text></testcode>
        <expected><text>1</text></expected>
        <display><text>SHOW</text></display>
      </testcase>
      <testcase useasexample="0" mark="1">
        <testcode><text>printf("%d\n", is_leap(2027))</text></testcode>
        <expected><text>0</text></expected>
        <display><text>SHOW</text></display>
      </testcase>
      <testcase useasexample="0" mark="1">
        <testcode><text>printf("%d\n", is_leap(1900))</text></testcode>
        <expected><text>0</text></expected>
        <display><text>HIDE</text></display>
      </testcase>
      <testcase useasexample="0" mark="1">
        <testcode><text>printf("%d\n", is_leap(2000))</text></testcode>
        <expected><text>1</text></expected>
        <display><text>HIDE</text></display>
      </testcase>
    </testcases>
  </question>
</quiz>
