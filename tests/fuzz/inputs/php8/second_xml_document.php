<?php
$writer = XMLWriter::toMemory();
foreach (['latin2', 'latin2', 'UTF-8', null, 'latin2'] as $encoding) $writer->startDocument('1.0', $encoding);
echo $writer->outputMemory();
