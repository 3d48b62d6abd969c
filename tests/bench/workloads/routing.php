<?php
// Matches paths against routes, and passes each request through a chain of closures.
namespace Shop;

final class Route
{
    public function __construct(public string $pattern, public \Closure $action) {}
}

$routes = [];
foreach (['users', 'orders', 'carts', 'reviews', 'products'] as $name) {
    $routes[] = new Route("~^/$name/(?<id>\d+)$~", fn(array $request) => strlen($name) + (int) $request['id']);
}
$handler = function (array $request) use ($routes) {
    foreach ($routes as $route) {
        if (preg_match($route->pattern, $request['path'], $parts)) {
            return ($route->action)($request + $parts);
        }
    }
    return 0;
};
foreach (['session', 'locale', 'user'] as $layer) {
    $handler = fn(array $request) => $handler([...$request, $layer => true]);
}
$sum = 0;
for ($number = 0; $number < 500000; $number++) {
    $sum += $handler(['path' => ($number % 3 ? '/products/' : '/orders/') . $number]);
}
echo $sum, "\n";
