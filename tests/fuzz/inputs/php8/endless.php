<?php
register_shutdown_function(function () { for (;;); });
for (;;);
