//! `FROM` and `WHERE`.

use anyhow::{Result, bail, ensure};
use polars::prelude::DataFrame;
use sqlparser::ast::{
    Expr, JoinConstraint, JoinOperator, Select, TableAlias, TableFactor, TableWithJoins,
};

use super::expression::{EACH_ELEMENT, Rows, terms};
use super::join::key;
use super::names::{Field, Relation, Scope, fresh};
use super::tables::Tables;

impl Tables {
    pub(super) fn from(&self, select: &Select) -> Result<Relation> {
        let mut tables = select.from.iter().map(|from| self.joined(from));
        let mut all = tables
            .next()
            .unwrap_or_else(|| Relation::new(None, DataFrame::empty_with_height(1)))?;
        let conditions: Vec<&Expr> = select.selection.iter().flat_map(terms).collect();
        for next in tables {
            let next = next?;
            // `FROM a, b WHERE a.x = b.x` need not pair every row with every other.
            let fields = [&all.fields[..], &next.fields].concat();
            let mut keys: Vec<Expr> =
                conditions.iter().flat_map(|term| Scope::of(&fields).bind(term)).collect();
            keys.retain(|term| key(term, &all, &next).is_some());
            all = self.join(&all, &next, &keys, [false; 2])?;
        }
        for condition in conditions {
            all.frame = self.filter(&all.frame, &Scope::of(&all.fields).bind(condition)?)?;
        }
        Ok(all)
    }

    pub(super) fn filter(&self, frame: &DataFrame, condition: &Expr) -> Result<DataFrame> {
        Ok(frame.filter(&Rows::new(self, frame).condition(condition)?.holds()?)?)
    }

    fn joined(&self, from: &TableWithJoins) -> Result<Relation> {
        use JoinOperator::*;
        from.joins.iter().try_fold(self.factor(&from.relation)?, |left, join| {
            if let (TableFactor::UNNEST { .. }, CrossJoin(JoinConstraint::None)) =
                (&join.relation, &join.join_operator)
            {
                return self.unnest(left, &join.relation);
            }
            let (constraint, keeps) = match &join.join_operator {
                CrossJoin(on @ JoinConstraint::None) => (on, [false, false]),
                Join(JoinConstraint::None) => bail!("a JOIN needs ON or USING"),
                Join(on) | Inner(on) => (on, [false, false]),
                Left(on) | LeftOuter(on) => (on, [true, false]),
                Right(on) | RightOuter(on) => (on, [false, true]),
                FullOuter(on) => (on, [true, true]),
                _ => bail!("`{join}` is not supported"),
            };
            let right = self.factor(&join.relation)?;
            match constraint {
                JoinConstraint::None if keeps == [false; 2] => self.join(&left, &right, &[], keeps),
                JoinConstraint::None => bail!("a JOIN needs ON or USING"),
                JoinConstraint::On(on) => {
                    let on = Scope::of(&[&left.fields[..], &right.fields].concat()).bind(on)?;
                    self.join(
                        &left,
                        &right,
                        &terms(&on).into_iter().cloned().collect::<Vec<_>>(),
                        keeps,
                    )
                }
                JoinConstraint::Using(names) => {
                    let names = names.iter().map(|name| name.to_string().replace('"', ""));
                    self.join_using(&left, &right, names.collect(), keeps)
                }
                JoinConstraint::Natural => {
                    let names = left
                        .fields
                        .iter()
                        .filter(|field| !field.is_merged)
                        .map(|field| field.name.clone());
                    let is_shared = |name: &String| {
                        right.fields.iter().any(|field| field.name.eq_ignore_ascii_case(name))
                    };
                    self.join_using(&left, &right, names.filter(is_shared).collect(), keeps)
                }
            }
        })
    }

    /// Repeats each row for every element of its list.
    fn unnest(&self, mut rows: Relation, factor: &TableFactor) -> Result<Relation> {
        let TableFactor::UNNEST {
            alias: Some(alias),
            array_exprs,
            with_offset: false,
            with_ordinality: false,
            ..
        } = factor
        else {
            bail!("write `unnest(list) AS table (column)`")
        };
        let [list] = &array_exprs[..] else { bail!("unnest takes one list") };
        let list = Rows::new(self, &rows.frame).list(&Scope::of(&rows.fields).bind(list)?)?;
        let name = &alias.columns.first().map_or(&alias.name, |column| &column.name).value;
        let column = fresh(name);
        rows.frame = rows
            .frame
            .with_column(list.named(&column.value))?
            .explode([&column.value], EACH_ELEMENT)?;
        rows.fields.push(Field {
            table: Some(alias.name.value.clone()),
            name: name.clone(),
            column,
            is_merged: false,
        });
        Ok(rows)
    }

    fn factor(&self, factor: &TableFactor) -> Result<Relation> {
        match factor {
            // Anything beyond a name and an alias shows in its text.
            TableFactor::Table { name, alias, .. }
                if factor.to_string()
                    == alias
                        .as_ref()
                        .map_or(name.to_string(), |alias| format!("{name} {alias}")) =>
            {
                let name = name.to_string().replace('"', "");
                match alias {
                    Some(alias) => {
                        Relation::new(Some(&alias.name.value), renamed(self.get(&name)?, alias)?)
                    }
                    None => Relation::new(Some(&name), self.get(&name)?),
                }
            }
            TableFactor::Derived { lateral: false, subquery, alias, sample: None } => match alias {
                Some(alias) => {
                    Relation::new(Some(&alias.name.value), renamed(self.query(subquery)?, alias)?)
                }
                None => Relation::new(None, self.query(subquery)?),
            },
            TableFactor::NestedJoin { table_with_joins, alias: None } => {
                self.joined(table_with_joins)
            }
            TableFactor::UNNEST { .. } => {
                self.unnest(Relation::new(None, DataFrame::empty_with_height(1))?, factor)
            }
            _ => bail!("`FROM {factor}` is not supported"),
        }
    }
}

/// The table with the column names that its alias lists.
pub(super) fn renamed(mut frame: DataFrame, alias: &TableAlias) -> Result<DataFrame> {
    ensure!(
        alias.columns.len() <= frame.width(),
        "`{}` names more columns than it has",
        alias.name
    );
    let mut names = frame.get_column_names_owned();
    names
        .iter_mut()
        .zip(&alias.columns)
        .for_each(|(name, column)| *name = column.name.value.as_str().into());
    frame.set_column_names(&names)?;
    Ok(frame)
}
