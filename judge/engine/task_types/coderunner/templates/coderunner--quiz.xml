<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="coderunner">
    <name><text>Digit sum</text></name>
    <questiontext format="html"><text><![CDATA[<p>Write <code>digit_sum(n)</code>.</p>]]></text></questiontext>
    <defaultgrade>10</defaultgrade>
    <coderunnertype>python3</coderunnertype>
    <allornothing>0</allornothing>
    <answerpreload><![CDATA[def digit_sum(n):]]></answerpreload>
    <answer><![CDATA[def digit_sum(n):
    return sum(int(digit) for digit in str(abs(n)))]]></answer>
    <testcases>
      <testcase useasexample="1" mark="1">
        <testcode><text>print(digit_sum(407))</text></testcode>
        <expected><text>11</text></expected>
        <display><text>SHOW</text></display>
      </testcase>
      <testcase useasexample="0" mark="1">
        <testcode><text>print(digit_sum(0))</text></testcode>
        <expected><text>0</text></expected>
        <display><text>SHOW</text></display>
      </testcase>
      <testcase useasexample="0" mark="1">
        <testcode><text>print(digit_sum(-95))</text></testcode>
        <expected><text>14</text></expected>
        <display><text>HIDE</text></display>
      </testcase>
    </testcases>
  </question>
</quiz>
