<?php
// Prints every built-in function and class as Markdown, from the signatures that the engine itself uses.

function describe_parameter(ReflectionParameter $parameter): string
{
    $text = preg_replace('/^Parameter #\d+ \[ <\w+> (.*) \]$/s', '$1', (string) $parameter);
    return str_replace('<default>', '?', $text);
}

function describe_function(ReflectionFunctionAbstract $function): string
{
    $parameters = implode(', ', array_map(describe_parameter(...), $function->getParameters()));
    $type = $function->getReturnType() ?? $function->getTentativeReturnType();
    return "$function->name($parameters)" . ($type ? ": $type" : '');
}

echo "# Built-ins\n";
$names = get_loaded_extensions();
natcasesort($names);
foreach ($names as $name) {
    $extension = new ReflectionExtension($name);
    $functions = $extension->getFunctions();
    ksort($functions);
    echo "\n## $name\n\n";
    foreach ($functions as $function) {
        echo '    ', describe_function($function), "\n";
    }
    foreach ($extension->getClasses() as $class) {
        echo "\n### $class->name\n\n";
        foreach ($class->getMethods() as $method) {
            if ($method->class === $class->name) {
                echo '    ', $method->isStatic() ? 'static ' : '', describe_function($method), "\n";
            }
        }
    }
}
