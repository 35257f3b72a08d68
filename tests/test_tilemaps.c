#include "picture.h"

#include <diorama/physics.h>
#include <diorama/query.h>
#include <diorama/saves.h>
#include <diorama/tilemaps.h>

#include <math.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

// Four tiles of 8 pixels. The second is a slope that rises to the right, and the third blinks.
static const char tileset[] =
    "<tileset name='land' tilewidth='8' tileheight='8'><image source='../land.png'/>\n"
    "<tile id='1' type='slope'><properties><property name='grip' type='float' value='0.5'/></properties>\n"
    "<objectgroup><object x='0' y='8'><polygon points='0,0 8,-8 8,0'/></object></objectgroup></tile>\n"
    "<tile id='2'><animation><frame tileid='2' duration='100'/><frame tileid='3' duration='200'/></animation></tile>\n"
    "</tileset>";

// The layers start on line 3.
static void put_map_with(fixture *test, const char *attributes, const char *layers) {
    put_squares(test, "land.png", 2, 2, 8, (const uint32_t[]){0xffff0000, 0xff00ff00, 0xff0000ff, 0xffff00ff});
    put(test, "sets/land.tsx", tileset);
    put(test, "main.yml", "scene: {map: level.tmx}");
    put(test, "level.tmx",
        dio_arena_format(&test->arena,
                         "<map %s width='3' height='2' tileheight='8'>\n"
                         "<tileset firstgid='1' source='sets/land.tsx'/>\n%s</map>",
                         attributes, layers));
}

static void put_map(fixture *test, const char *layers) {
    put_map_with(test, "orientation='orthogonal' tilewidth='8'", layers);
}

static const char *csv_layer(fixture *test, const char *inside, const char *cells) {
    return dio_arena_format(&test->arena, "<layer name='ground'>%s<data encoding='csv'>%s</data></layer>", inside,
                            cells);
}

static const dio_tilemap_service *tilemaps(fixture *test) {
    return dio_find_service(test->game, "tilemaps");
}

static int id_at(fixture *test, int x, int y) {
    dio_tile found;
    return tilemaps(test)->get(tilemaps(test)->state, entity(test, "main/map/ground"), (dio_cell){x, y}, &found)
               ? found.id
               : -1;
}

static void set_id(fixture *test, int x, int y, int id) {
    assert_true(tilemaps(test)->set(tilemaps(test)->state, entity(test, "main/map/ground"), (dio_cell){x, y},
                                    id < 0 ? NULL : &(dio_tile){.id = id}, &test->diagnostics));
}

static void describe_picture(void *context, const dio_tile_picture *shown) {
    dio_text_format(context, "(%g %g at %g %g)", shown->region.x, shown->region.y, shown->center.x, shown->center.y);
}

static void assert_painted(fixture *test, const char *id, dio_vec4 box, const char *expected) {
    dio_text_truncate(&test->output, 0);
    tilemaps(test)->paint(tilemaps(test)->state, entity(test, id), box, describe_picture, &test->output);
    assert_string_equal(dio_text_string(&test->output), expected);
}

static const dio_vec4 everything = {-1e30F, -1e30F, 1e30F, 1e30F};

static const char *base64_data(fixture *test, const char *compression, const uint8_t *bytes, size_t size) {
    char *text = dio_arena_allocate(&test->arena, size * 2 + 2);
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        unsigned pair = (unsigned)bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        text[bit / 6] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
    }
    return dio_arena_format(&test->arena, "<data encoding='base64' compression='%s'>\n %s=\n</data>", compression,
                            text);
}

static const char *deflated_data(fixture *test, const char *compression, int window, uint8_t *cells, uInt size) {
    uint8_t packed[128];
    z_stream stream = {.next_in = cells, .avail_in = size, .next_out = packed, .avail_out = sizeof packed};
    deflateInit2(&stream, 6, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return base64_data(test, compression, packed, stream.total_out);
}

static void every_encoding_gives_the_same_cells(void **state) {
    fixture *test = *state;
    uint8_t cells[24] = {[0] = 1, [20] = 4, [23] = 0x80}, packed[128];
    const char *forms[] = {
        "<data encoding='csv'>\r\n1,0,0,\r\n0,0,2147483652\r\n</data>",
        "<data><tile gid='1'/><tile/><tile/><tile/><tile/><tile gid='2147483652'/></data>",
        base64_data(test, "", cells, sizeof cells),
        deflated_data(test, "zlib", MAX_WBITS, cells, sizeof cells),
        deflated_data(test, "gzip", MAX_WBITS + 16, cells, sizeof cells),
        base64_data(test, "zstd", packed, ZSTD_compress(packed, sizeof packed, cells, sizeof cells, 1))};
    for (size_t i = 0; i < DIO_COUNT(forms); i++) {
        put_map(test, dio_arena_format(&test->arena, "<layer name='ground'>%s</layer>", forms[i]));
        start(test);
        assert_painted(test, "main/map/ground", everything, "(0 0 at 0.5 -0.5)(8 8 at 2.5 -1.5)");
    }
    assert_property(test, "main/map", "tilemap", "{size: [3, 2], cell: [1, 1]}");
}

static void an_infinite_json_map_is_a_scene_and_is_culled(void **state) {
    fixture *test = *state;
    put_map(test, "");
    put(test, "game.yml", "game: {scenes: [cave.tmj]}");
    put(test, "cave.tmj",
        "{\"type\": \"map\", \"orientation\": \"orthogonal\", \"infinite\": true, \"width\": 9, \"height\": 9,"
        "\"tilewidth\": 8, \"tileheight\": 8, \"properties\": [{\"name\": \"pixels_per_unit\", \"type\": \"int\", "
        "\"value\": 4}], \"tilesets\": [{\"firstgid\": 5, \"tiles\": [{\"id\": 7, \"image\": \"land.png\"}]}],"
        "\"layers\": [{\"type\": \"tilelayer\", \"name\": \"bare\", \"chunks\": []},"
        "{\"type\": \"group\", \"offsetx\": 4, \"opacity\": 0.5, \"parallaxx\": 0.5, \"visible\": false, \"layers\": ["
        "{\"type\": \"tilelayer\", \"name\": \"far\", \"offsetx\": 4, \"offsety\": 4, \"opacity\": 0.5, \"chunks\": ["
        "{\"x\": 100000, \"y\": 0, \"width\": 1, \"height\": 1, \"data\": [12]},"
        "{\"x\": -2, \"y\": -1, \"width\": 2, \"height\": 1, \"data\": [12, 0]}]}]}]}");
    assert_clean(test);
    start(test);
    assert_property(test, "cave/far", "position", "[2, -1, 0]");
    assert_property(test, "cave/far", "tint", "[1, 1, 1, 0.25]");
    assert_property(test, "cave/far", "parallax.factor", "[0.5, 1]");
    assert_property(test, "cave/far", "visible", "false");
    assert_painted(test, "cave/far", everything, "(0 0 at -2 2)(0 0 at 200002 0)");
    assert_painted(test, "cave/far", (dio_vec4){-9, -9, 9, 9}, "(0 0 at -2 2)");
}

static void each_orientation_has_its_places_and_its_order(void **state) {
    fixture *test = *state;
    static const char *const cases[][2] = {
        {"orientation='orthogonal' tilewidth='8' renderorder='left-up'",
         "(0 0 at 0.5 -1.5)(0 0 at 2.5 -0.5)(0 0 at 1.5 -0.5)"},
        {"orientation='isometric' tilewidth='16'", "(0 0 at 0.25 -0.5)(0 0 at 1.25 -0.5)(0 0 at 1.75 -0.75)"},
        {"orientation='staggered' tilewidth='8' staggeraxis='x'", "(0 0 at 1.5 -0.5)(0 0 at 1 -1)(0 0 at 0.5 -1.5)"},
        {"orientation='hexagonal' tilewidth='8' hexsidelength='4' staggerindex='even'",
         "(0 0 at 2 -0.5)(0 0 at 3 -0.5)(0 0 at 0.5 -1.25)"}};
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        put_map_with(test, cases[i][0], csv_layer(test, "", "0,1,1,1,0,0"));
        start(test);
        assert_painted(test, "main/map/ground", everything, cases[i][1]);
        assert_true(try_set(test, "main/map", "transform", "{position: [5, 7], rotation: {z: 0.1}, scale: [2, 3, 1]}"));
        const dio_tilemap_service *maps = tilemaps(test);
        dio_entity layer = entity(test, "main/map/ground");
        for (int cell = 0; cell < 25; cell++) {
            dio_cell wanted = {cell % 5 - 2, cell / 5 - 2};
            dio_cell found = maps->cell_at(maps->state, layer, maps->position_of(maps->state, layer, wanted));
            assert_memory_equal(&found, &wanted, sizeof found);
        }
    }
}

static void animated_tiles_keep_the_maps_time(void **state) {
    fixture *test = *state;
    put_map(test, csv_layer(test, "", "3,0,0,0,0,0"));
    start(test);
    step(test, 5);
    assert_painted(test, "main/map/ground", everything, "(0 8 at 0.5 -0.5)");
    step(test, 1);
    assert_true(try_set(test, "main", "time-aware.time-scale", "0.5"));
    step(test, 23);
    assert_painted(test, "main/map/ground", everything, "(8 8 at 0.5 -0.5)");
    step(test, 1);
    assert_painted(test, "main/map/ground", everything, "(0 8 at 0.5 -0.5)");
}

static void objects_are_instances_with_lasting_names(void **state) {
    fixture *test = *state;
    put(test, "blueprints/orc.yml", "{health: {hp: $(hp: 1)}, note: '$(cry: none)', vars: {wide: $(width: 0)}}");
    put(test, "blueprints/slope.yml", "{map-tile: $(tile), tally: {time: $(grip)}, static-body: {shape: $(shape)}}");
    put(test, "sets/orc.tx",
        "<template><tileset firstgid='11' source='land.tsx'/><object type='orc' gid='14'>"
        "<properties><property name='hp' type='int' value='4'/></properties></object></template>");
    put_map(test, "<objectgroup offsetx='8'>"
                  "<object id='9' name='boss' class='orc' x='8' y='8' width='16' height='8' rotation='90'/>"
                  "<object id='2' name='boss' type='orc'><point/><properties><property name='hp' type='int' value='7'/>"
                  "<property name='cry'>$(grr)</property></properties></object>"
                  "<object id='3' template='sets/orc.tx' x='16' y='16'/><object id='4' gid='2' y='8'/>"
                  "<object id='5' name='a/b'><polyline points='0,0 8,8'/><properties>"
                  "<property name='to' type='object' value='3'/><property name='art' type='file' value='land.png'/>"
                  "<property name='hue' type='color' value='#ff0000ff'/></properties></object></objectgroup>");
    put(test, "main.yml", "scene: {map: {import: level.tmx, children: {+boss: {+health: {max: 50}}}}}");
    assert_clean(test);
    start(test);
    assert_property(test, "main/map/boss", "health", "{hp: 7, max: 50}");
    assert_property(test, "main/map/boss", "note.text", "'$(grr)'");
    assert_property(test, "main/map/boss-9", "transform", "{position: [1.5, -2, 0], rotation: [0, 0, -0.25]}");
    assert_property(test, "main/map/boss-9", "vars.wide", "2");
    assert_property(test, "main/map/orc-3", "position", "[3.5, -1.5, 0]");
    assert_property(test, "main/map/orc-3", "health.hp", "4");
    assert_property(test, "main/map/slope-4", "tally.time", "0.5");
    assert_property(test, "main/map/slope-4", "static-body.shape", "{box: {w: 1, h: 1}}");
    assert_painted(test, "main/map/slope-4", everything, "(8 0 at 0 -0)");
    assert_property(test, "main/map/a_b", "vars",
                    "{to: orc-3, art: /land.png, hue: [0, 0, 1, 1], points: [[0, 0], [1, -1]]}");
}

static void put_level(fixture *test, const char *cells, const char *objects) {
    put_map(test,
            dio_arena_format(&test->arena, "%s<objectgroup>%s</objectgroup>", csv_layer(test, "", cells), objects));
}

static void changes_and_objects_outlive_saves_and_edits(void **state) {
    fixture *test = *state;
    put(test, "orc.yml", "health:");
    put_level(test, "1,1,1,0,0,0", "<object id='1' type='orc'/><object id='2' type='orc'/>");
    start(test);
    set_id(test, 1, 1, 3);
    set_id(test, 0, 0, -1);
    set_id(test, 2, 0, 1);
    set_id(test, 2, 0, 0);
    assert_property(test, "main/map/ground", "tile-layer.changes",
                    "[{x: 0, y: 0}, {x: 1, y: 1, tileset: land, id: 3}]");
    assert_true(try_set(test, "main/map/orc-2", "health.hp", "3"));
    dio_destroy(test->world, entity(test, "main/map/orc-1"));
    assert_true(dio_save(test->game, path_of(test, "a.save"), NULL, &test->diagnostics));
    put_level(test, "1,2,0,0,0,0",
              "<object id='3' type='orc'/><object id='1' type='orc'/><object id='2' type='orc' x='8'/>");
    for (int round = 0; round < 2; round++) {
        if (round)
            start(test);
        assert_true(round ? dio_load(test->game, path_of(test, "a.save"), &test->diagnostics)
                          : dio_reload(test->game, &test->diagnostics));
        assert_painted(test, "main/map/ground", everything, "(8 0 at 1.5 -0.5)(8 8 at 1.5 -1.5)");
        assert_int_equal(dio_count(test->world, component(test, "health")), 2);
        assert_property(test, "main/map/orc-2", "health.hp", "3");
        assert_property(test, "main/map/orc-2", "position.x", "1");
        assert_true(exists(test, "main/map/orc-3"));
    }
    put_level(test, "1,2", "");
    assert_false(dio_reload(test->game, &test->diagnostics));
    assert_int_equal(id_at(test, 1, 0), 1);
    assert_true(
        try_set(test, "main/map/ground", "tile-layer.changes", "[[2, 1, land, 1], [0, 1, land, 2], [2, 1, land, 3]]"));
    step(test, 1);
    assert_int_equal(id_at(test, 0, 1), 2);
    assert_int_equal(id_at(test, 2, 1), 3);
}

// Where a ray from above meets the ground.
static float height_at(fixture *test, float x) {
    dio_game_settle(test->game);
    const dio_physics_service *physics = dio_find_service(test->game, "physics");
    dio_hits hits;
    assert_true(physics->cast(physics->state, &(dio_probe){.position = {x, 5}}, (dio_vec3){x, -5, 0}, &hits,
                              &test->diagnostics));
    return hits.count ? hits.items->point.y : -9;
}

static void tiles_collide_by_their_shapes_or_their_layer(void **state) {
    fixture *test = *state;
    put_map(test, csv_layer(test, "", "2,2147483650,1,0,0,0"));
    start(test);
    assert_float_equal(height_at(test, 0.25F), -0.75F, 0.02F);
    assert_float_equal(height_at(test, 1.25F), -0.25F, 0.02F);
    assert_float_equal(height_at(test, 2.5F), -9, 0);
    put_map(test, csv_layer(test, "<properties><property name='collision' type='bool' value='true'/></properties>",
                            "2,0,1,1,1,1"));
    assert_true(dio_reload(test->game, &test->diagnostics));
    assert_float_equal(height_at(test, 1.5F), -1, 0.02F);
    assert_float_equal(height_at(test, 2.5F), 0, 0.02F);
    set_id(test, 1, 1, -1);
    assert_float_equal(height_at(test, 1.5F), -9, 0);
}

static void a_one_way_layer_holds_only_from_above(void **state) {
    fixture *test = *state;
    put_map(test,
            csv_layer(test, "<properties><property name='collision' value='one-way'/></properties>", "1,1,1,0,0,0"));
    put(test, "main.yml",
        "scene: {map: level.tmx, ball: {position: [1.5, -2], "
        "dynamic-body: {shape: {circle: 0.25}, velocity: [0, 8]}}}");
    start(test);
    step(test, 150);
    dio_node y;
    assert_true(
        dio_get_property(test->game, entity(test, "main/ball"), "position.y", &test->arena, &y, &test->diagnostics));
    double height = 0;
    assert_true(dio_node_number(&y, &height) && fabs(height - 0.25) < 0.02);
}

static void lua_reads_and_sets_tiles(void **state) {
    fixture *test = *state;
    put_map(test, csv_layer(test, "", "1,0,0,0,0,1073741826"));
    put(test, "tests/tiles.lua",
        "test('tiles', function()\n"
        "  local ground = game.first('tile-layer')\n"
        "  local slope = tiles.get(ground, tiles.cell_at(ground, vec(2.9, -1.1)))\n"
        "  expect({slope.class, slope.id, slope.flip_y, slope.properties.grip}, {'slope', 1, true, 0.5})\n"
        "  expect(tiles.position(ground, 2, 1), vec(2.5, -1.5, 0))\n"
        "  tiles.set(ground, -4, 9, slope); expect(tiles.get(ground, -4, 9), slope)\n"
        "  tiles.set(ground, 1, 0, 'slope'); expect(tiles.get(ground, 1, 0).id, 1)\n"
        "  tiles.set(ground, 1, 0, 3); expect(tiles.get(ground, 1, 0).id, 3)\n"
        "  tiles.set(ground, 0, 0, nil); expect(tiles.get(ground, 0, 0), nil)\n"
        "  expect_error(function() tiles.set(ground, 0, 0, 'slop') end, 'slope')\n"
        "  expect_error(function() tiles.set(ground, 0, 0, 4) end, 'has no tile 4')\n"
        "  expect_error(function() tiles.get(ground.parent, 0, 0) end, 'tile-layer')\n"
        "end)");
    if (run_diorama(test, NULL, "test", "."))
        fail_msg("%s%s", dio_text_string(&test->output), dio_text_string(&test->errors));
}

static void tilesets_of_one_name_are_told_apart_and_any_image_is_measured(void **state) {
    fixture *test = *state;
    put_bytes(test, "dot.tga", (const uint8_t[18 + 8 * 8 * 3]){[2] = 2, [12] = 8, [14] = 8, [16] = 24}, 18 + 8 * 8 * 3);
    dio_text layers = {0};
    for (int i = 0; i < 3; i++)
        dio_text_format(
            &layers,
            "<tileset firstgid='%d' name='%s' tilewidth='8' tileheight='8'><image source='dot.tga'/></tileset>", 5 + i,
            i ? "a" : "a-2");
    dio_text_add(&layers, csv_layer(test, "", "5,6,7,0,0,0"));
    put_map(test, layers.bytes);
    dio_text_free(&layers);
    start(test);
    const char *const names[] = {"a-2", "a", "a-2-2"};
    for (int x = 0; x < 3; x++) {
        dio_tile found;
        assert_true(
            tilemaps(test)->get(tilemaps(test)->state, entity(test, "main/map/ground"), (dio_cell){x, 0}, &found));
        assert_string_equal(found.tileset, names[x]);
    }
    put(test, "dot.tga", "no image");
    assert_false(check(test));
    assert_fault(test, DIO_MISSING_KEY, "level.tmx:3:");
}

static void faults_name_their_file_and_line(void **state) {
    fixture *test = *state;
    static const struct {
        const char *layers;
        dio_code code;
        const char *words;
    } cases[] = {
        {"<layer>\n<data></layer>", DIO_BAD_SYNTAX, "level.tmx:4:"},
        {"<layer><data encoding='csv'>\n1,1,1,\n1,5,1</data></layer>", DIO_OUT_OF_RANGE, "level.tmx:5:"},
        {"<layer><data encoding='csv'>1,1 1,1,1,1</data></layer>", DIO_BAD_SYNTAX, "level.tmx:3:"},
        {"<layer><data encoding='csv'>1,1</data></layer>", DIO_OUT_OF_RANGE, "there are 2 cells"},
        {"<layer><data encoding='base64' compression='zlib'>AAAA</data></layer>", DIO_BAD_SYNTAX, "damaged"},
        {"<layer><data encoding='base64' compression='lz4'>AAAA</data></layer>", DIO_UNKNOWN_NAME, "'lz4'"},
        {"<layer width='99999' height='99999'><data/></layer>", DIO_OVER_LIMIT, "level.tmx:3:"},
        {"<imagelayer mode='screen'/>", DIO_UNKNOWN_NAME, "'screen' is not supported"},
        {"<imagelayer><image source='../a.png'/></imagelayer>", DIO_BAD_PATH, "level.tmx:3:"},
        {"<tileset firstgid='9' source='gone.tsx'/>", DIO_MISSING_FILE, "level.tmx:3:"},
        {"<tileset firstgid='9' source='level.tmx'/>", DIO_WRONG_TYPE, "not a tileset"},
        {"<objectgroup>\n<object x='nan'/></objectgroup>", DIO_WRONG_TYPE, "level.tmx:4:"},
        {"<objectgroup>\n<object type='ork'/></objectgroup>", DIO_MISSING_FILE, "level.tmx:4:"},
        {"<objectgroup><object type='orc'><properties>\n<property name='hq' value='1'/></properties></object>"
         "</objectgroup>",
         DIO_UNUSED_PARAMETER, "level.tmx:4:"},
    };
    put(test, "orc.yml", "health: {hp: $(hp: 1)}");
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        put_map(test, cases[i].layers);
        assert_false(check(test));
        assert_fault(test, cases[i].code, cases[i].words);
    }
    put_map_with(test, "orientation='oblique' tilewidth='8'", "");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_NAME, "level.tmx:1:1: error: the orientation 'oblique' is not supported");
    put(test, "main.yml", "scene: {map: {tilemap: level.tmx}}");
    assert_false(check(test));
    assert_fault(test, DIO_MISPLACED_KEY, "import: level.tmx");
}

// The tile is red and green above blue and a colour that is clear. It is drawn in each of its eight turns.
static void tiles_are_drawn_turned_and_over_an_image(void **state) {
    fixture *test = *state;
    put_map(test, "");
    put_squares(test, "white.png", 1, 1, 128, (const uint32_t[]){0xffffffff});
    dio_text cells = {0};
    for (uint32_t turn = 0; turn < 8; turn++)
        dio_text_format(&cells, "%s%u", turn ? "," : "", turn << 29 | 1);
    put(test, "level.tmx",
        dio_arena_format(
            &test->arena,
            "<map orientation='orthogonal' width='8' height='1' tilewidth='16' tileheight='16'>"
            "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='land.png' trans='ff00ff'/>"
            "</tileset><imagelayer><image source='white.png'/></imagelayer>%s</map>",
            csv_layer(test, "", cells.bytes)));
    dio_text_free(&cells);
    put(test, "config.yml", "graphics: {resolution: [128, 16]}");
    put(test, "main.yml", "scene: {map: level.tmx, eye: {camera: {height: 1}, position: [4, -0.5]}}");
    assert_int_equal(run_diorama(test, NULL, "run", "--headless", "--ticks", "0", "--screenshot", "shot.png"), 0);
    picture shown = read_picture(test, path_of(test, "shot.png"));
    static const uint32_t top_rows[8][2] = {{RED, GREEN}, {RED, BLUE}, {BLUE, WHITE}, {GREEN, WHITE},
                                            {GREEN, RED}, {BLUE, RED}, {WHITE, BLUE}, {WHITE, GREEN}};
    for (int i = 0; i < 16; i++)
        assert_pixel(shown, 8 * i + 4, 4, top_rows[i / 2][i % 2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(every_encoding_gives_the_same_cells),
        GAME_TEST(an_infinite_json_map_is_a_scene_and_is_culled),
        GAME_TEST(each_orientation_has_its_places_and_its_order),
        GAME_TEST(animated_tiles_keep_the_maps_time),
        GAME_TEST(objects_are_instances_with_lasting_names),
        GAME_TEST(changes_and_objects_outlive_saves_and_edits),
        GAME_TEST(lua_reads_and_sets_tiles),
        GAME_TEST(tilesets_of_one_name_are_told_apart_and_any_image_is_measured),
        GAME_TEST(faults_name_their_file_and_line),
        GAME_TEST(tiles_are_drawn_turned_and_over_an_image),
        GAME_TEST(tiles_collide_by_their_shapes_or_their_layer),
        GAME_TEST(a_one_way_layer_holds_only_from_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
