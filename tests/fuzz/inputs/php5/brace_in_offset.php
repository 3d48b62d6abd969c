<?php "$a[$b{]";
