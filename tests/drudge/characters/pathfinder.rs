//! Foundry pf2e actors, Pathbuilder 2e and Shadowdarklings, in the shapes of real files.

use crate::support::{Game, assert_has, figures};
use serde_json::{Value, json};

fn imported(rules: &str, file: &Value) -> (Game, String) {
    let mut game = Game::new(rules).unsaved();
    let path = game.file("file.json", file.to_string());
    let reply = game.run(&format!("import {path}"));
    (game, reply)
}

fn thing(kind: &str, name: &str, bulk: f64, more: Value) -> Value {
    let mut system = json!({"quantity": 1, "bulk": {"value": bulk}, "size": "med", "equipped": {"carryType": "worn"}, "price": {"value": {"gp": 1}}});
    for (field, value) in more.as_object().unwrap() {
        system[field] = value.clone();
    }
    json!({"_id": name, "type": kind, "name": name, "system": system})
}

fn pack(is_on: bool) -> Value {
    let bulk = json!({"value": 0, "heldOrStowed": 0.1, "capacity": 4, "ignored": 2});
    thing(
        "backpack",
        "Backpack",
        0.,
        json!({"bulk": bulk, "stowing": true, "equipped": {"carryType": "worn", "inSlot": is_on}}),
    )
}

/// A human with a boost to Strength from her ancestry, background, class and each fifth level.
pub fn actor(level: u8, things: Vec<Value>) -> Value {
    let mut items = vec![
        json!({"type": "ancestry", "name": "Human", "system": {"size": "med", "speed": 25, "boosts": {"0": {"selected": "str", "value": ["str", "dex"]}, "1": {"value": []}}, "flaws": {}}}),
        json!({"type": "background", "name": "Porter", "system": {"boosts": {"0": {"value": ["str"]}, "1": {"selected": "wis", "value": ["str", "wis"]}}}}),
        json!({"type": "class", "name": "Fighter", "system": {"keyAbility": {"selected": "str", "value": ["dex", "str"]}}}),
    ];
    items.extend(things);
    let boosts = json!({"1": ["str", "con"], "5": ["str"], "10": ["str"]});
    json!({"name": "Ann", "type": "character", "items": items, "system": {
        "abilities": null, "build": {"attributes": {"boosts": boosts}}, "details": {"level": {"value": level}, "keyability": {"value": "str"}},
    }})
}

fn raises_limits(by: u8) -> Value {
    json!(["encumberedAfterAddend", "maxAddend"].map(|limit| json!({"key": "ActiveEffectLike", "path": format!("inventory.bulk.{limit}"), "value": by})))
}

#[test]
fn strength_is_worked_out_from_the_boosts_so_far() {
    let limit = |actor: &Value| figures(&imported("pf2e", actor).0.carrier("Ann")["limits"])[0];
    assert_eq!(
        [1, 5, 9, 10].map(|level| limit(&actor(level, vec![]))),
        [9., 9., 9., 10.]
    );
    let mut other = actor(1, vec![]);
    other["items"][0]["system"]["flaws"] = json!({"0": {"value": ["str"]}});
    assert_eq!(limit(&other), 8.);
    other["items"][0]["system"]["alternateAncestryBoosts"] = json!(["dex", "cha"]);
    assert_eq!(limit(&other), 8.);
    other["system"]["abilities"] = json!({"str": {"mod": -1}});
    assert_eq!(limit(&other), 4.);
}

#[test]
fn feats_and_invested_things_raise_limits_and_speed() {
    let things = vec![
        json!({"type": "feat", "name": "Hefty Hauler", "system": {"rules": raises_limits(2)}}),
        json!({"type": "feat", "name": "Fleet", "system": {"rules": [{"key": "FlatModifier", "selector": "land-speed", "value": 5}]}}),
        json!({"type": "feat", "name": "Panache", "system": {"rules": [{"key": "FlatModifier", "selector": "speed", "value": 5, "predicate": ["panache"]}]}}),
        thing(
            "equipment",
            "Girdle",
            0.1,
            json!({"rules": raises_limits(1), "traits": {"value": ["invested", "magical"]}, "equipped": {"carryType": "worn", "inSlot": true, "invested": true}}),
        ),
    ];
    let (mut game, _) = imported("pf2e", &actor(1, things));
    assert_eq!(
        (figures(&game.carrier("Ann")["limits"]), game.speed("Ann")),
        (vec![12., 17.], 30.)
    );
    game.run("move girdle Ground");
    assert_eq!(figures(&game.carrier("Ann")["limits"]), [11., 16.]);
}

pub fn fighter() -> Value {
    let packed = |more: Value| {
        let mut more = more;
        more["containerId"] = json!("Backpack");
        more
    };
    actor(
        1,
        vec![
            pack(false),
            thing(
                "armor",
                "Breastplate",
                2.,
                json!({"category": "medium", "strength": 3, "speedPenalty": -5, "equipped": {"carryType": "worn", "inSlot": true}}),
            ),
            thing("armor", "Padded Armor", 0.1, json!({"category": "light"})),
            thing(
                "weapon",
                "Bastard Sword",
                1.,
                json!({"size": "lg", "runes": {"potency": 1, "striking": 1, "property": []}}),
            ),
            thing(
                "shield",
                "Steel Shield",
                1.,
                json!({"equipped": {"carryType": "held"}, "subitems": [thing("weapon", "Shield Lamp", 0.1, json!({}))]}),
            ),
            thing(
                "ammo",
                "Arrows",
                0.1,
                json!({"quantity": 25, "baseItem": "arrows", "price": {"per": 10, "value": {"sp": 1}}, "equipped": null}),
            ),
            thing(
                "treasure",
                "Silver Pieces",
                1.,
                packed(
                    json!({"quantity": 1200, "category": "coin", "price": {"value": {"sp": 1}}}),
                ),
            ),
            thing(
                "consumable",
                "Rations",
                0.1,
                packed(json!({"quantity": 2, "uses": {"value": 3, "max": 7}})),
            ),
            thing("equipment", "Cookware", 2., packed(json!({}))),
            thing("equipment", "Rope", 0.1, json!({"containerId": "gone"})),
            thing(
                "weapon",
                "Maul",
                2.,
                json!({"equipped": {"carryType": "dropped"}}),
            ),
            thing(
                "equipment",
                "Doom Charm",
                0.,
                json!({"identification": {"status": "unidentified", "unidentified": {"name": "Odd bead"}}}),
            ),
        ],
    )
}

#[test]
fn an_actors_things_count_as_foundry_counts_them() {
    let (mut game, reply) = imported("pf2e", &fighter());
    // Worn and spare armour, a Large sword, a shield with its lamp, arrows, rope, and the pack less 2.
    assert_eq!(
        (game.load("Ann") * 10.).round(),
        20. + 10. + 20. + 11. + 2. + 1. + (32. - 20.)
    );
    assert_eq!(
        (game.cash("Ann"), game.tree("Ground")),
        ("120 gp".into(), "Maul".into())
    );
    assert_eq!(game.row("Ann", "+1 striking Bastard Sword")["value"], 100);
    assert_eq!(game.row("Ann", "Doom Charm")["looks"], "Odd bead");
    assert_eq!(
        (
            game.json("supplies")["food_days"].clone(),
            game.speed("Ann")
        ),
        (json!(10), 25.)
    );
    assert_has(&reply, "on the Ground: Maul");
    assert_has(&reply, "Rope is in a container that the file lacks");
}

#[test]
fn an_overfull_pack_that_is_off_stays_off_and_a_folder_counts_for_nothing() {
    let load = |things| imported("pf2e", &actor(1, things)).0.load("Ann");
    let stones = |bulk| {
        thing(
            "treasure",
            "Stones",
            bulk,
            json!({"containerId": "Backpack"}),
        )
    };
    assert_eq!(load(vec![pack(false), stones(5.)]), 5.1);
    assert_eq!(load(vec![pack(true), stones(5.)]), 5.);
    let mut folder = pack(true);
    folder["system"]["stowing"] = json!(false);
    assert_eq!(load(vec![folder, stones(3.)]), 3.);
    let old = json!({"type": "armor", "name": "Hide Armor", "system": {"weight": {"value": "3"}, "equippedBulk": {"value": "2"}, "equipped": {"inSlot": true}}});
    assert_eq!(load(vec![old]), 2.);
}

#[test]
fn a_party_actor_is_the_partys_stash_and_a_loot_actor_a_hoard() {
    for (kind, ours) in [("party", true), ("loot", false)] {
        let file = json!({"name": "Chest", "type": kind, "system": {}, "items": [thing("treasure", "Urn", 1., json!({}))]});
        let chest = imported("pf2e", &file).0.carrier("Chest");
        assert_eq!(
            json!([chest["kind"], chest["ours"], chest["load"]]),
            json!(["stash", ours, 1])
        );
    }
}

pub fn build() -> Value {
    json!({"success": true, "build": {
        "name": "Ann", "keyability": "str", "ancestry": "Dwarf", "size": 2, "abilities": {"str": 19},
        "attributes": {"speed": 20, "speedBonus": -5}, "money": {"cp": 0, "sp": 5, "gp": 2, "pp": 0},
        "feats": [["Hefty Hauler", null]],
        "equipment": [["Backpack", 1, "Invested"], ["Cookware", 1, "b", "Invested"], ["Rations", 2, "b"], ["Torch", 5, "b"],
            ["Healer's Tools", 1], ["Soap", 1, "Invested"], ["Lifting Belt", 1, "Invested"]],
        "equipmentContainers": {"a": {"containerName": "Backpack", "backpack": true}, "b": {"containerName": "Backpack", "backpack": true}},
        "weapons": [{"name": "Fist", "display": "Fist", "qty": 1, "prof": "unarmed"},
            {"name": "Rhoka Sword", "qty": 1, "prof": "martial", "pot": 1, "str": "", "runes": []},
            {"name": "Maul", "qty": 1, "prof": "martial", "pot": 2, "str": "greaterStriking", "runes": []}],
        "armor": [{"name": "Full Plate", "display": "Full Plate", "qty": 1, "prof": "heavy", "worn": true},
            {"name": "Leather Armor", "display": "Unarmored", "qty": 1, "prof": "unarmored", "worn": false},
            {"name": "Steel Shield", "display": "", "qty": 1, "prof": "shield", "worn": true}],
        "pets": [{"name": "Rex", "equipment": [["Tack", 1]]}, {"name": "Owl", "equipment": []}],
    }})
}

#[test]
fn pathbuilders_things_are_looked_up_by_name() {
    let (mut game, reply) = imported("pf2e", &build());
    // The maul, plate, shield, toolkit and belt, and the pack less 2.
    assert_eq!(game.load("Ann"), 8.8);
    assert_has(&reply, "Of unknown Bulk (?): +1 Rhoka Sword.");
    assert_eq!(
        (figures(&game.carrier("Ann")["limits"]), game.speed("Ann")),
        (vec![12., 17.], 15.)
    );
    assert_eq!(game.row("Ann", "+2 greater striking Maul")["value"], 2000);
    assert_eq!(
        (game.cash("Ann"), game.tree("Rex")),
        ("2 gp 5 sp".into(), "Tack".into())
    );
    assert_eq!(game.tree("Ann").matches("Backpack").count(), 1);
    assert_eq!(
        (
            game.json("supplies")["food_days"].clone(),
            game.party().carriers().count()
        ),
        (json!(14), 3)
    );
}

pub fn crawler() -> Value {
    let row = |name, kind, quantity, units, slots, cost| json!({"name": name, "type": kind, "quantity": quantity, "totalUnits": units, "slots": slots, "cost": cost, "currency": "sp"});
    json!({
        "name": "Ann", "class": "Fighter", "stats": {"STR": 13, "CON": 14}, "gearSlotsTotal": 15, "gearSlotsUsed": 13,
        "gold": 20, "silver": 1, "copper": 9,
        "gear": [row("Backpack", "sundry", 1, 1, 0, 20), row("Oil, flask", "sundry", 4, 4, 4, 20), row("Rations", "sundry", 1, 1, 1, 5),
            row("Iron spikes", "sundry", 1, 10, 1, 10), row("Hooked glaive", "weapon", 1, 1, 2, 90), row("Chainmail", "armor", 1, 1, 2, 600),
            row("Coins", "sundry", 1, 1, 0, 0)],
        "treasures": [{"name": "Bronze mask", "desc": "horned", "cost": 40, "currency": "gp", "slots": 2}],
        "magicItems": [{"name": "Scroll of Sleep", "magicItemType": "magicSpellScroll"}],
    })
}

#[test]
fn a_shadowdarkling_has_the_slots_that_its_file_has() {
    let (mut game, reply) = imported("shadowdark", &crawler());
    assert_has(&reply, "13 of 15 slots");
    assert!(!reply.contains("counts"), "{reply}");
    assert_has(
        &game.tree("Ann"),
        "Backpack[Oil flask ×4, Rations ×3, Iron spike ×10, Bronze mask, Scroll of Sleep]",
    );
    assert_eq!(
        (
            game.row("Ann", "Oil flask")["value"].clone(),
            game.cash("Ann")
        ),
        (json!(2), "20 gp 1 sp 9 cp".into())
    );
    let mut rich = crawler();
    rich["gold"] = json!(95);
    assert_has(
        &imported("shadowdark", &rich).1,
        "Shadowdarklings counts 13 slots as used, and the rules here 14",
    );
}

#[test]
fn a_character_joins_a_party_of_another_measure() {
    let (mut game, reply) = imported("5e", &crawler());
    assert_has(&reply, "a character for Shadowdark");
    assert_eq!(game.row("Ann", "Chainmail")["weight"], 55);
    game.run("rules use shadowdark");
    assert_has(&game.run("show"), "13 of 15 slots");
}
