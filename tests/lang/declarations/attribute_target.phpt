--TEST--
A built-in attribute's target is checked while compiling, unless that is delayed
--FILE--
<?php
#[DelayedTargetValidation, Override] class Late {}
try { (new ReflectionClass('Late'))->getAttributes('Override')[0]->newInstance(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
eval('#[Override] class Early {}');
--EXPECTF--
Attribute "Override" cannot target class (allowed targets: method, property)

Fatal error: Attribute "Override" cannot target class (allowed targets: method, property) in %s(4) : eval()'d code on line 1
