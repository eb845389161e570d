//! The calls by name, for languages that wrap them in classes of their own.

use dryspell::{Error, Result, Save};

use crate::{Play, Shuffle, Value};

impl<'a> Value<'a> {
    /// A whole number, or its digits if it is too large for a double.
    ///
    /// # Errors
    /// If it is none, or does not fit.
    pub fn whole<T: TryFrom<u64>>(self) -> Result<T> {
        let whole = match self {
            Self::Text(text) => text.trim().parse().ok(),
            Self::Number(number) => (number.fract() == 0.0
                && (0.0..=2f64.powi(53)).contains(&number))
            .then_some(number as u64),
        };
        let refusal = || Error::new("a count or an id is out of range, or is not a whole number");
        whole.and_then(|whole| whole.try_into().ok()).ok_or_else(refusal)
    }

    fn text(self) -> Result<&'a str> {
        if let Self::Text(text) = self { Ok(text) } else { Err(Error::new("this call takes text")) }
    }
}

impl Play {
    /// Gives the call's own number, or else how many entries there are.
    ///
    /// # Errors
    /// If there is no such call, or as it fails.
    pub fn call(&mut self, call: &str, name: &str, value: Value) -> Result<f64> {
        match call {
            "hit" => return Ok(self.hit(name)?.into()),
            "hit_at" => return Ok(self.hit_at(name, value)?.into()),
            "hits" => return Ok(self.hits(name, value.whole()?)?.into()),
            "cards_left" => return Ok(self.cards_left(name)?.into()),
            "select" => self.select(value.whole()?),
            "forget" => self.forget(value.whole()?),
            "players" => self.players(),
            "set_fact" => self.set_fact(name, value),
            "reset_facts" => {
                self.reset_facts();
                Ok(())
            }
            "roll" => self.roll(name),
            "roll_dice" => self.roll_dice(name),
            "pull" | "multi_pull" => self.pull(name, call != "pull"),
            "preview" => self.preview(name, value.whole()?),
            "chances" => self.chances(name),
            "progress" => self.progress(name),
            "set_counter" => {
                let pair = value.text()?.rsplit_once('=');
                let (counter, to) =
                    pair.ok_or_else(|| Error::new("write a counter as misses=30"))?;
                self.set_counter(name, counter, Value::Text(to).whole()?)
            }
            "reset" => self.reset(name),
            "own" => self.own(name),
            "draw" | "draw_anywhere" => self.draw(name, value.whole()?, call != "draw"),
            "peek" => self.peek(name, value.whole()?),
            "discard" => self.discard(name, value.text()?),
            "shuffle" => self.shuffle(name, Shuffle::of(value)?),
            "load" => self.load(&Save::from_json(value.text()?)?),
            _ => Err(Error::new("there is no such call")),
        }?;
        Ok(self.answer().entries().len() as f64)
    }
}

impl Shuffle {
    fn of(value: Value) -> Result<Self> {
        match value {
            Value::Text("pile") | Value::Number(0.0) => Ok(Self::Pile),
            Value::Text("discards") | Value::Number(1.0) => Ok(Self::Discards),
            Value::Text("all") | Value::Number(2.0) => Ok(Self::All),
            _ => Err(Error::new("a shuffle is of the `pile`, the `discards` or `all` cards")),
        }
    }
}
