//! Tying references to parameters, and trying a cheat with the values that it can take.

use super::draft::{DraftReference, Referent};
use super::problem::Problem;
use ps2cheat_engine::{Placement, Reference, Width, check};
use ps2cheat_list::{Cheat, CheatList, NumberKind, Parameter, Pick, Values};
use std::collections::HashMap;

/// Bytes of a map's name that Cheat Device looks at.
const SIGNIFICANT_NAME_LENGTH: usize = 15;
/// Values tried from each end of a parameter.
const VALUES_TRIED: u32 = 16;

/// A game's parameters, ready for look-up.
pub struct Resolver {
    exact: HashMap<String, usize>,
    /// By [`loose`] name; `None` where several have it.
    similar: HashMap<Vec<u8>, Option<usize>>,
    facts: Vec<ParameterFacts>,
}

struct ParameterFacts {
    /// For each column, the narrowest field that holds every value.
    bits: Vec<u32>,
    /// The value that names the first record.
    origin: u32,
}

/// A name without its case, or the part that Cheat Device ignores.
fn loose(name: &str) -> Vec<u8> {
    name.as_bytes()[..name.len().min(SIGNIFICANT_NAME_LENGTH)].to_ascii_lowercase()
}

/// The value of `parameter` that adds nothing to a record's address.
pub fn origin(parameter: &Parameter) -> u32 {
    if matches!(parameter.values, Values::Range(_)) { parameter.value(Pick(0)) } else { 0 }
}

fn bits_needed(values: &Values) -> u32 {
    let bits = |number: i64| i64::BITS - number.leading_zeros();
    match values {
        Values::Map(entries) => entries.iter().map(|e| bits(e.value.into())).max().unwrap_or(0),
        Values::Range(range) if range.kind != NumberKind::Integer => u32::BITS,
        Values::Range(range) => {
            let ends = [range.first, range.number(range.last)];
            ends.map(|end| if end < 0 { bits(!end) + 1 } else { bits(end) })
                .into_iter()
                .fold(0, u32::max)
        }
    }
}

fn facts(parameter: &Parameter) -> ParameterFacts {
    let mut bits = vec![bits_needed(&parameter.values)];
    for column in &parameter.columns {
        bits.push(u32::BITS - column.iter().max().unwrap_or(&0).leading_zeros());
    }
    ParameterFacts { bits, origin: origin(parameter) }
}

impl Resolver {
    fn find(&self, name: &str) -> Option<usize> {
        self.exact.get(name).copied().or_else(|| *self.similar.get(&loose(name))?)
    }

    /// The table and the column that a name such as `Ailment.2` stands for.
    fn find_column(&self, name: &str) -> Option<(usize, u8)> {
        if self.exact.contains_key(name) {
            return None;
        }
        let (table, number) = name.rsplit_once('.')?;
        let index = self.find(table)?;
        let column = number.parse::<u8>().ok()?.checked_sub(1)?;
        (usize::from(column) < self.facts[index].bits.len()).then_some((index, column))
    }

    pub fn new(parameters: &[Parameter]) -> Self {
        let mut similar = HashMap::new();
        for (index, Parameter { name, .. }) in
            parameters.iter().enumerate().filter(|(_, p)| !p.name.contains(['$', '}']))
        {
            similar.entry(loose(name)).and_modify(|one| *one = None).or_insert(Some(index));
        }
        Self {
            exact: parameters.iter().map(|parameter| parameter.name.clone()).zip(0..).collect(),
            similar,
            facts: parameters.iter().map(facts).collect(),
        }
    }

    pub fn resolve(&self, draft: &DraftReference, line: usize) -> Result<Reference, Problem> {
        let reference = |parameter, placement| Reference {
            line,
            word: draft.word,
            parameter,
            column: 0,
            placement,
        };
        let name = match draft.target {
            Referent::Parameter(index) => return Ok(reference(index, draft.placement)),
            Referent::Named(name) => name,
            Referent::Blank(_) => {
                return Err(Problem::new("some digits are missing", "fill them in"));
            }
        };
        // To Cheat Device, `${X}` refers to a map called `{X}`.
        if let Placement::Field { shift: 0, .. } = draft.placement
            && let Some(&index) = self.exact.get(&format!("{{{name}}}"))
        {
            return Ok(reference(index, Placement::LowBytes));
        }
        let found = self.find_column(name).or_else(|| Some((self.find(name)?, 0)));
        let (index, column) = found.ok_or_else(|| {
            Problem::new(
                format!("this game has no value map called {name}"),
                "define it as [Name], followed by lines such as 01=Label or by range 0 to 99",
            )
        })?;
        let needed = self.facts[index].bits[usize::from(column)];
        let origin = self.facts[index].origin;
        match draft.placement {
            Placement::Field { bits, .. } if u32::from(bits) < needed => Err(Problem::new(
                format!("{name} needs {} digits, and has {}", needed.div_ceil(4), bits / 4),
                "widen the field, or narrow the values",
            )),
            Placement::Record { stride, .. } => {
                Ok(Reference { column, ..reference(index, Placement::Record { origin, stride }) })
            }
            placement => Ok(Reference { column, ..reference(index, placement) }),
        }
    }
}

/// Varies one parameter at a time, then takes the last value of all. An error gives the line and
/// the problem. The planner checks the values that are really chosen once more.
pub fn try_values(list: &CheatList, cheat: &Cheat) -> Result<(), (usize, Problem)> {
    let parameters: Vec<_> = cheat.parameters().iter().map(|&i| &list.parameters[i]).collect();
    let attempt = |picks: &[Pick]| {
        check(&list.fill(cheat, picks), |_| {}).map_err(|fault| {
            let chosen =
                parameters.iter().zip(picks).map(|(p, &n)| format!("{}={}", p.name, p.label(n)));
            let problem = Problem::from(fault.what);
            let reason =
                format!("with {}, {}", chosen.collect::<Vec<_>>().join(" and "), problem.reason);
            (fault.line, Problem { reason, ..problem })
        })
    };
    let defaults: Vec<_> = parameters.iter().map(|parameter| parameter.default_pick()).collect();
    for (position, parameter) in parameters.iter().enumerate() {
        let mut picks = defaults.clone();
        let Pick(last) = parameter.last_pick();
        let late = last.saturating_sub(VALUES_TRIED).max(VALUES_TRIED)..=last;
        for pick in (0..=last.min(VALUES_TRIED - 1)).chain(late) {
            picks[position] = Pick(pick);
            attempt(&picks)?;
        }
    }
    attempt(&parameters.iter().map(|parameter| parameter.last_pick()).collect::<Vec<_>>())
}

/// A warning if some values in a `column` of `parameter` do not fit a store of `room`, and an error if
/// none does.
pub fn too_wide(parameter: &Parameter, column: u8, room: Width) -> Result<Option<String>, Problem> {
    let last = parameter.last_pick();
    let picks = match &parameter.values {
        _ if room == Width::Word => return Ok(None),
        Values::Map(_) => (0..=last.0).map(Pick).collect(),
        Values::Range(_) => vec![last, Pick(0), parameter.default_pick()],
    };
    let fits = |pick: &&Pick| room.holds(parameter.value_in(column, **pick));
    let Some(&wide) = picks.iter().find(|pick| !fits(pick)) else { return Ok(None) };
    let name = &parameter.name;
    let what = format!(
        "{name}={} does not fit the {} bits that it writes",
        parameter.label(wide),
        8 * room.bytes()
    );
    let spans_zero = matches!(parameter.values, Values::Range(range) if range.first < 0 && range.number(last) >= 0);
    if picks.iter().any(|pick| fits(&pick)) || spans_zero {
        return Ok(Some(format!("{what}, so such values cannot be picked")));
    }
    Err(Problem::new(what, "use a wider code type, or smaller values"))
}

/// Hands out parameter names that a game does not have yet.
pub struct Names(HashMap<String, usize>);

impl Names {
    pub fn new(parameters: &[Parameter]) -> Self {
        Self(parameters.iter().map(|parameter| (parameter.name.to_lowercase(), 1)).collect())
    }

    /// `wanted`, or `wanted` with a number.
    pub fn unique(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.0.contains_key(&name.to_lowercase()) {
            let count = self.0.entry(wanted.to_lowercase()).or_default();
            *count += 1;
            name = format!("{wanted}_{count}");
        }
        self.0.insert(name.to_lowercase(), 1);
        name
    }

    /// A name made of the first words of `title`.
    pub fn for_title(&mut self, title: &str) -> String {
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let name: String = words.take(3).collect::<Vec<_>>().join("_").chars().take(32).collect();
        self.unique(if name.starts_with(char::is_alphabetic) { &name } else { "Value" })
    }
}
