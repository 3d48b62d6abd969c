--TEST--
XMLReader and XMLWriter refuse arguments that they cannot use
--FILE--
<?php
function attempt(callable $action) {
    try { echo json_encode($action()), "\n"; } catch (Throwable $e) { echo $e::class, ': ', $e->getMessage(), "\n"; }
}

$reader = XMLReader::fromString('<a/>', '');
attempt(fn () => $reader->getAttribute(''));
attempt(fn () => $reader->moveToAttributeNs('a', ''));
attempt(fn () => $reader->setSchema(''));
attempt(fn () => $reader->getParserProperty(99));
attempt(fn () => [$reader->setParserProperty(XMLReader::SUBST_ENTITIES, true), $reader->getParserProperty(XMLReader::SUBST_ENTITIES)]);
attempt(fn () => new XMLReader()->setParserProperty(XMLReader::SUBST_ENTITIES, true));
attempt(fn () => XMLReader::fromString('<a/>', 'no such encoding'));
attempt(fn () => XMLReader::fromUri('missing.xml'));
attempt(fn () => XMLReader::open('missing.xml'));
attempt(fn () => @XMLWriter::toUri('missing/folder/a.xml'));
--EXPECTF--
ValueError: XMLReader::getAttribute(): Argument #1 ($name) must not be empty
ValueError: XMLReader::moveToAttributeNs(): Argument #2 ($namespace) must not be empty
ValueError: XMLReader::setSchema(): Argument #1 ($filename) must not be empty
ValueError: XMLReader::getParserProperty(): Argument #1 ($property) must be a valid parser property
[true,true]
Error: Cannot access parser properties before loading data
ValueError: XMLReader::fromString(): Argument #2 ($encoding) must be a valid character encoding
Error: Unable to open source data

Warning: XMLReader::open(): Unable to open source data in %s on line %d
false
ValueError: XMLWriter::toUri(): Argument #1 ($uri) must resolve to a valid file path
