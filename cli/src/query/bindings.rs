use crate::failure::Failure;
use clap::Args;
use foeman::base::Vec3;
use foeman::base::load::nearest;
use foeman::eqs::{Member, Query, Request};

/// The flags that give a query its contexts and parameters.
#[derive(Args)]
pub struct Bindings {
    /// Where `self` is; add @X,Y,Z for its facing
    #[arg(long, value_name = "X,Y,Z", value_parser = member, allow_hyphen_values = true)]
    at: Option<Member>,
    /// NAME=X,Y,Z binds a context (repeat it for a list, add @X,Y,Z for a facing), NAME= an empty
    /// list, and NAME=NUMBER a parameter
    #[arg(long, value_name = "NAME=VALUE", value_parser = binding)]
    set: Vec<(String, Value)>,
}

#[derive(Clone, Copy)]
enum Value {
    Nobody,
    Member(Member),
    Number(f32),
}

fn vector(text: &str) -> Result<Vec3, String> {
    let numbers: Result<Vec<f32>, _> = text
        .split(',')
        .map(|number| number.trim().parse())
        .collect();
    match numbers.as_deref() {
        Ok(&[x, y, z]) => Ok(Vec3::new(x, y, z)),
        _ => Err(format!(
            "expected three numbers, as in 1,0,-2.5, but found `{text}`"
        )),
    }
}

fn member(text: &str) -> Result<Member, String> {
    match text.split_once('@') {
        Some((position, facing)) => Ok(Member::at(vector(position)?).with_facing(vector(facing)?)),
        None => vector(text).map(Member::at),
    }
}

fn binding(text: &str) -> Result<(String, Value), String> {
    let (name, value) = text
        .split_once('=')
        .ok_or("expected NAME=X,Y,Z or NAME=NUMBER")?;
    let value = match value.trim() {
        "" => Value::Nobody,
        value => value
            .parse()
            .map(Value::Number)
            .or_else(|_| member(value).map(Value::Member))?,
    };
    Ok((name.trim().to_owned(), value))
}

impl Bindings {
    pub fn is_empty(&self) -> bool {
        self.at.is_none() && self.set.is_empty()
    }

    /// The parameters that the flags give.
    pub fn numbers(&self) -> impl Iterator<Item = (&str, f32)> {
        self.set.iter().filter_map(|(name, value)| match value {
            Value::Number(number) => Some((name.as_str(), *number)),
            Value::Nobody | Value::Member(_) => None,
        })
    }

    /// A request with all that the flags give. A name that the query does not use is an error.
    pub fn request(&self, query: &Query) -> Result<Request, Failure> {
        let mut request = Request::new(query);
        for (name, value) in &self.set {
            match (value, query.parameter(name), query.context(name)) {
                (Value::Number(number), Some(parameter), _) => {
                    request.set_parameter(parameter, *number)
                }
                (Value::Number(_), None, Some(_)) => {
                    return Err(Failure::new(format!(
                        "`{name}` is a context: write --set {name}=X,Y,Z"
                    )));
                }
                (_, Some(_), None) => {
                    return Err(Failure::new(format!(
                        "`{name}` is a number: write --set {name}=NUMBER"
                    )));
                }
                (_, None, None) => return Err(unknown(name, query)),
                _ => {}
            }
        }
        for slot in query.contexts() {
            let named = self
                .set
                .iter()
                .filter(|(name, _)| name == slot.name().as_str());
            let members = named.clone().filter_map(|(_, value)| match value {
                Value::Member(member) => Some(*member),
                Value::Nobody | Value::Number(_) => None,
            });
            if named.count() > 0 {
                request.set_context(slot.id(), members);
            }
        }
        if let Some(querier) = self.at {
            request.set_querier(querier);
        }
        Ok(request)
    }
}

fn unknown(name: &str, query: &Query) -> Failure {
    let contexts = query.contexts().iter().map(|slot| slot.name().as_str());
    let known: Vec<&str> = contexts
        .chain(query.parameters().iter().map(|slot| slot.name().as_str()))
        .collect();
    let advice = match nearest(name, &known) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("it has `{}`", known.join("`, `")),
    };
    Failure::new(format!(
        "the query has no context or parameter `{name}`: {advice}"
    ))
}

/// The flags that bind a context to these members, to the last bit.
pub fn context_flags(name: &str, members: &[Member]) -> Vec<[String; 2]> {
    let vector = |Vec3 { x, y, z }: Vec3| format!("{x},{y},{z}");
    let flag = |value: String| match name {
        "self" => ["--at".into(), value],
        _ => ["--set".into(), format!("{name}={value}")],
    };
    let values = members.iter().map(|member| match member.facing {
        Some(facing) => format!("{}@{}", vector(member.position), vector(facing)),
        None => vector(member.position),
    });
    let nobody = members.is_empty().then(String::new);
    values.chain(nobody).map(flag).collect()
}
