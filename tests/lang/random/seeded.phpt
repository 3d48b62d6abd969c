--TEST--
Seeded engines give the sequences that PHP does
--FILE--
<?php
use Random\{Engine, IntervalBoundary, Randomizer};

mt_srand(3);
$list = range(1, 8);
shuffle($list);
echo json_encode([mt_rand(), rand(), rand(1, 100), rand(100, 1), mt_rand(0, PHP_INT_MAX), $list, str_shuffle('abcdef'),
    array_rand($list), array_rand($list, 6)]), "\n";
$pcg = new Engine\PcgOneseq128XslRr64('0123456789abcdef');
$pcg->jump(1000);
$xoshiro = new Engine\Xoshiro256StarStar(5);
$xoshiro->jump();
$xoshiro->jumpLong();
$own = new class implements Engine {
    private int $count = 0;

    public function generate(): string
    {
        return substr(md5((string) $this->count++, true), 0, 3);
    }
};
foreach ([new Engine\Mt19937(5), new Engine\PcgOneseq128XslRr64(5), $pcg, unserialize(serialize($xoshiro)), $own] as $engine) {
    $random = new Randomizer($engine);
    echo json_encode([$random->nextInt(), $random->nextFloat(), $random->getInt(-5, 1000), bin2hex($random->getBytes(5)),
        $random->getBytesFromString('abcde', 9), $random->shuffleArray($list), $random->pickArrayKeys($list, 3)]), "\n";
    foreach (IntervalBoundary::cases() as $boundary) {
        echo json_encode([$random->getFloat(-3, 1e6, $boundary), $random->getFloat(-3, 1, $boundary)]);
    }
    echo "\n";
}
var_dump(strlen(random_bytes(9)), random_int(4, 4), uniqid() !== uniqid());
--EXPECT--
[1222586762,1917588990,40,15,2316640183414205291,[6,5,7,1,8,2,4,3],"dcaebf",0,[0,1,2,3,6,7]]
[476726705,0.8707323034888087,500,"e68beb3476","acdbaecae",[3,7,1,2,5,4,6,8],[1,4,7]]
[301858.4596293655,-1.8788533431238292][150001.2793454486,-1.2596413453874584][843130.5600314831,-2.564288570239133][245427.79288245772,0.7819696351630245]
[6414187571117926448,0.1650106437899016,22,"dcb63519ea","acdbadbca",[5,3,4,7,1,8,2,6],[3,4,5]]
[361342.38289627386,0.8355931358855258][153828.90463708877,-2.9334439594236423][978600.3739219776,-0.231377693227941][79230.07973726233,0.5675410838545476]
[1873480333147108851,0.6039668901576271,736,"4b30fd2524","caaebbecc",[3,8,6,1,4,2,7,5],[1,2,5]]
[937960.5692685457,-0.7075642209126785][284423.55546187644,0.8301742378958594][102608.30006647948,-0.892922804219046][167358.77138464712,-1.1439184922004126]
[5493047639163260593,0.14212153632756508,229,"1ccbf80287","aceadecbd",[8,7,5,1,2,6,3,4],[3,6,7]]
[883642.2469643967,-1.1878175746184723][247741.7089150413,-2.985173084118289][19650.23712457926,-0.549651985721245][315914.99000712065,0.7813387742573923]
[1074919,0.7965766263153099,85,"1679098f14","baaeedbec",[3,5,1,6,8,4,2,7],[3,4,6]]
[731794.4515122059,-2.3648489025590482][157724.08182175877,-0.02792237957885213][500393.2881996642,-0.42862244969655805][347548.92035078024,-0.25951261407513915]
int(9)
int(4)
bool(true)
