<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Main">
  <BehaviorTree ID="Main">
    <Sequence name="watch">
      <Script code="n := 0; a := true; word := 'x'"/>
      <ReactiveFallback _failureIf="a || n &gt; 2">
        <ScriptCondition code="(n + 1) * 2 != 4 &amp;&amp; !a"/>
        <RetryUntilSuccessful num_attempts="3"><OpenDoor door="{word}" force="1.5"/></RetryUntilSuccessful>
        <SubTree ID="Look" n="{n}"/>
      </ReactiveFallback>
      <Parallel success_count="1" failure_count="1">
        <Timeout msec="500"><Sleep msec="100" _skipIf="n == 1" _onSuccess="n += 1"/></Timeout>
        <Inverter><AlwaysFailure/></Inverter>
      </Parallel>
      <Switch2 variable="{n}" case_1="1" case_2="2"><AlwaysSuccess/><Wave/><SetBlackboard output_key="word" value="y"/></Switch2>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Look">
    <IfThenElse><ScriptCondition code="n &lt; 3"/><Repeat num_cycles="2"><Wave/></Repeat><AlwaysFailure/></IfThenElse>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="OpenDoor"><input_port name="door" type="std::string"/><input_port name="force" type="double" default="1"/></Action>
  </TreeNodesModel>
</root>
