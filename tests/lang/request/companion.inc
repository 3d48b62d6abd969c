<?php
echo "companion sees ", $visitor ?? "nobody", "\n";
