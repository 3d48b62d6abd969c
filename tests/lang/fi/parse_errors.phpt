--TEST--
What later PHP has is a parse error, which stops only its own code
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<?
Function Try $code ( Eval($code); echo SubStr($phperrmsg, 0, 11), "\n"; );
SetErrorReporting(0);
Try("\$a = \$b = 1;");
Try("if(\$a = 2);");
Try("\$x = (1 == 1);");
Try("if(!(1 == 1));");
Try("if(1 < 2 < 3);");
Try("if(1) echo 1;");
Try("\$a *= 2;");
Try("++\$a;");
Try("\$a[1][2] = 1;");
Try("return;");
Try("exit();");
Try("switch(1); case 1: }");
Try("if(1) { \$a = 1 }");
Try("echo 1,2,3,4,5,6;");
Try("StrLen();");
Try("StrLen(1, 2);");
Try("@Sort(\$a);");
Try("@Date(1);");
Try("@Own();");
Try("Function StrLen ( );");
Try("Function msql ( );");
Try("echo 1");
Try("\$a = 1 . 2;");
Try("word;");
Try("// no comment");
>
--EXPECT--
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
parse error
