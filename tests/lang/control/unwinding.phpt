--TEST--
an exception releases temporaries and pending calls, and ends @
--FILE--
<?php
class Note { function __construct(public $n) {} function __destruct() { echo "~$this->n "; } function take(...$all) {} }
function fail() { throw new Exception; }
try { (new Note("object"))->take(new Note("argument"), fail()); } catch (Exception) { echo "caught\n"; }
try { [new Note("element"), fail()]; } catch (Exception) { echo "caught\n"; }
try { new Note(fail()); } catch (Exception) { echo "never constructed\n"; }
try { @fail(); } catch (Exception) { var_dump(error_reporting() === E_ALL); }
--EXPECT--
~argument ~object caught
~element caught
never constructed
bool(true)
