<?php
// A typed application: a container, routes, middleware, events, collections and a serializer.

declare(strict_types=1);

namespace Training\Framework;

class Bag implements \Countable, \IteratorAggregate
{
    public function __construct(protected array $items = []) {}

    public static function of(iterable $items): static { return new static(is_array($items) ? $items : iterator_to_array($items)); }
    public function all(): array { return $this->items; }
    public function has(string $key): bool { return \array_key_exists($key, $this->items); }
    public function get(string $key, mixed $fallback = null): mixed { return $this->items[$key] ?? $fallback; }
    public function set(string $key, mixed $value): void { $this->items[$key] = $value; }
    public function count(): int { return \count($this->items); }
    public function getIterator(): \ArrayIterator { return new \ArrayIterator($this->items); }
    public function map(callable $change): static { return new static(array_combine(array_keys($this->items), array_map($change, $this->items))); }
    public function filter(?callable $test = null): static { return new static(array_filter($this->items, $test)); }

    public function groupBy(\Closure $keyOf): static
    {
        $groups = [];
        foreach ($this->items as $key => $item) {
            $groups[$keyOf($item, $key)][] = $item;
        }
        return new static($groups);
    }

    public function sortBy(string $getter): static
    {
        $items = $this->items;
        uasort($items, static fn(object $left, object $right): int => $left->$getter() <=> $right->$getter());
        return new static($items);
    }
}

final class Headers extends Bag
{
    private const UPPER = '_ABCDEFGHIJKLMNOPQRSTUVWXYZ', LOWER = '-abcdefghijklmnopqrstuvwxyz';
    private int $changes = 0;

    public function get(string $key, mixed $fallback = null): mixed { return parent::get(strtr($key, self::UPPER, self::LOWER))[0] ?? $fallback; }

    public function set(string $key, mixed $value): void
    {
        $this->items[strtr($key, self::UPPER, self::LOWER)][] = (string) $value;
        $this->changes++;
    }
}

enum Method: string
{
    case Get = 'GET';
    case Post = 'POST';
}

final class Request
{
    public Bag $attributes;
    public Headers $headers;

    public function __construct(public readonly Method $method, private string $path, public readonly Bag $query = new Bag)
    {
        $this->attributes = new Bag;
        $this->headers = new Headers;
    }

    public function path(): string { return $this->path; }

    public function withPath(string $path): self
    {
        $copy = clone $this;
        $copy->path = $path;
        return $copy;
    }
}

class Response
{
    public const OK = 200, NOT_FOUND = 404;
    protected static array $reasons = [200 => 'OK', 404 => 'Not Found'];
    public Headers $headers;
    protected string $body = '';
    protected int $status;

    public function __construct(?string $body = '', int $status = self::OK)
    {
        $this->headers = new Headers;
        $this->setStatus($status)->append($body ?? '');
    }

    public function setStatus(int $status): static { $this->status = $status; return $this; }
    public function append(string $text): static { $this->body .= $text; return $this; }
    public function isFine(): bool { return $this->status >= 200 && $this->status < 300; }

    public function __toString(): string
    {
        $lines = sprintf("%d %s\r\n", $this->status, static::$reasons[$this->status]);
        foreach ($this->headers as $name => $values) {
            $lines .= ucwords($name, '-') . ': ' . implode(', ', $values) . "\r\n";
        }
        return $lines . "\r\n" . $this->body;
    }
}

final class Container
{
    private array $made = [], $needs = [], $making = [];
    private static int $builds = 0;

    public function get(string $name): object { return $this->made[$name] ??= $this->make($name); }

    public function make(string $name): object
    {
        if (isset($this->making[$name]) || !class_exists($name)) {
            throw new \LogicException("Cannot make $name");
        }
        $this->making[$name] = true;
        try {
            $this->needs[$name] ??= array_map(fn($parameter) => $parameter->getType()->getName(),
                                              (new \ReflectionClass($name))->getConstructor()?->getParameters() ?? []);
            self::$builds++;
            return new $name(...array_map($this->get(...), $this->needs[$name]));
        } finally {
            unset($this->making[$name]);
        }
    }
}

class Event
{
    private bool $isStopped = false;

    public function __construct(public Request $request, public ?Response $response = null) {}
    public function isStopped(): bool { return $this->isStopped; }
}

final class Dispatcher
{
    private array $listeners = [], $sorted = [];

    public function on(string $name, callable|array $listener, int $rank = 0): void
    {
        $this->listeners[$name][$rank][] = $listener;
        unset($this->sorted[$name]);
    }

    public function dispatch(object $event, ?string $name = null): object
    {
        $name ??= $event::class;
        if (empty($this->listeners[$name])) {
            return $event;
        }
        if (!isset($this->sorted[$name])) {
            krsort($this->listeners[$name]);
            $this->sorted[$name] = array_merge(...$this->listeners[$name]);
        }
        foreach ($this->sorted[$name] as $listener) {
            if ($event instanceof Event && $event->isStopped()) {
                break;
            }
            $listener($event, $name, $this);
        }
        return $event;
    }
}

final class Router
{
    private array $routes = [];

    public function add(string $pattern, array $action): void
    {
        $regex = preg_replace_callback('/\{(\w+)\}/', static fn(array $name) => "(?P<$name[1]>[^/]+)", $pattern);
        $this->routes[] = ['#^' . $regex . '$#', substr($pattern, 0, strcspn($pattern, '{')), $action];
    }

    public function match(Request $request): array
    {
        foreach ($this->routes as [$regex, $prefix, $action]) {
            if (str_starts_with($request->path(), $prefix) && preg_match($regex, rawurldecode($request->path()), $found)) {
                return [$action, array_filter($found, 'is_string', ARRAY_FILTER_USE_KEY)];
            }
        }
        throw new \OutOfRangeException(sprintf('No route for "%s".', $request->path()));
    }
}

trait HasNumber
{
    private int $number = 0;

    public function getNumber(): int { return $this->number; }
}

final class Product
{
    use HasNumber;

    public function __construct(int $number, private string $name, private float $price, private array $labels, private ?Product $next)
    {
        $this->number = $number;
    }

    public function getName(): string { return $this->name; }
    public function getPrice(): float { return $this->price; }
    public function getLabels(): array { return $this->labels; }
    public function getNext(): ?self { return $this->next; }
}

final class Catalogue
{
    private array $products = [];

    public function __construct()
    {
        for ($number = 1; $number <= 24; ++$number) {
            $this->products[$number] = new Product($number, str_pad("item_$number", 9, 'x'), mt_rand(100, 9000) / 100,
                                                   explode(',', 'new,sale,boxed', $number % 3 + 1), $this->products[$number >> 2] ?? null);
        }
    }

    public function from(int $first, int $count): \Generator
    {
        for ($number = $first; $count-- > 0 && isset($this->products[$number]); $number++) {
            yield $number => $this->products[$number];
        }
    }
}

final class Serializer
{
    private static array $getters = [];

    public function plain(mixed $value, array $context = []): mixed
    {
        if (null === $value || \is_scalar($value)) {
            return $value;
        }
        $context['depth'] = ($context['depth'] ?? 0) + 1;
        $plain = [];
        if (is_iterable($value)) {
            foreach ($value as $key => $item) {
                $plain[$key] = $this->plain($item, $context);
            }
            return $plain;
        }
        $class = get_class($value);
        foreach (self::$getters[$class] ??= preg_grep('/^get/', get_class_methods($class)) as $getter) {
            if ($context['depth'] <= 4 && method_exists($value, $getter)) {
                $plain[lcfirst(substr($getter, 3))] = $this->plain($value->$getter(), $context);
            }
        }
        return $plain;
    }
}

final class Shop
{
    public function __construct(private Catalogue $catalogue, private Serializer $serializer) {}

    public function shelf(Request $request, string $first): Response
    {
        $groups = Bag::of($this->catalogue->from((int) $first, min(6, (int) $request->query->get('count', 4))))
            ->filter(fn(Product $product) => $product->getPrice() > 5.0)
            ->sortBy('getName')
            ->groupBy(fn(Product $product) => $product->getLabels()[0])
            ->map(fn(array $products) => array_reverse($products));
        return new Response(json_encode($this->serializer->plain($groups), JSON_THROW_ON_ERROR));
    }

    public function greet(Request $request, string $name): Response
    {
        return new Response(htmlspecialchars(mb_strtoupper(mb_substr($name, 0, 1)) . mb_substr($name, 1)) . mb_strlen($name));
    }
}

final class Kernel
{
    public function __construct(private Container $container, private Router $router, private Dispatcher $events) {}

    public function stamp(Event $event): void
    {
        $event->response->headers->set('Content_Type', $event->request->headers->get('Accept', 'text/html'));
        $event->response->headers->set('X-Fine', $event->response->isFine() ? 'yes' : 'no');
    }

    public function handle(Request $request): Response
    {
        $this->events->dispatch(new Event($request), 'request');
        try {
            [[$class, $method], $parameters] = $this->router->match($request);
            foreach ($parameters as $name => $value) {
                $request->attributes->set($name, $value);
            }
            $response = $this->container->make($class)->$method($request, ...array_values($parameters));
        } catch (\OutOfRangeException $error) {
            $response = new Response($error->getMessage(), status: Response::NOT_FOUND);
        }
        return $this->events->dispatch(new Event($request, $response))->response;
    }
}

mt_srand(3);
$container = new Container;
$kernel = $container->get(Kernel::class);
foreach (['/about/{name}', '/help/{name}', '/people/{name}', '/shelves/{first}'] as $pattern) {
    $container->get(Router::class)->add($pattern, [Shop::class, str_contains($pattern, 'first') ? 'shelf' : 'greet']);
}
$container->get(Dispatcher::class)->on(Event::class, [$kernel, 'stamp']);
$container->get(Dispatcher::class)->on(Event::class, static function (Event $event) { $event->response->append("\n"); }, 5);
$application = array_reduce([
    static fn(Request $request, \Closure $next) => $next($request->withPath(rtrim($request->path(), '/'))),
    static fn(Request $request, \Closure $next) => $request->method === Method::Get ? $next($request) : new Response('', 404),
], static fn(\Closure $next, \Closure $layer) => static fn(Request $request): Response => $layer($request, $next), $kernel->handle(...));
for ($turn = 0; $turn < 200; $turn++) {
    $path = match ($turn % 8) {
        0 => '/nowhere/',
        1, 2, 3 => '/people/%C3%A9mile' . $turn,
        default => '/shelves/' . mt_rand(1, 20) . '/',
    };
    echo $application(new Request(Method::from('GET'), $path, new Bag($_GET)));
}
