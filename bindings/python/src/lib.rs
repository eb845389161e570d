//! The native half of the Python package. `dryspell/_native.pyi` has its types.

use pyo3::{exceptions::PyValueError, prelude::*};

pyo3::create_exception!(
    dryspell,
    DryspellError,
    PyValueError,
    "Why rules, a name or a question were refused."
);

fn raised<T>(result: dryspell::Result<T>) -> PyResult<T> {
    result.map_err(|error| DryspellError::new_err(error.to_string()))
}

#[pymodule]
mod _native {
    use std::{borrow::Cow, ffi::OsString, path::PathBuf};

    use dryspell::Save;
    use dryspell_binding::{Row, Value};
    use pyo3::{prelude::*, pybacked::PyBackedStr};

    #[pymodule_export]
    use super::DryspellError;
    use super::raised;

    #[pymodule_export]
    const VERSION: &str = dryspell_binding::VERSION;

    #[pyfunction]
    fn command(python: Python, arguments: Vec<OsString>) -> u8 {
        python.detach(|| dryspell_cli::run(arguments))
    }

    #[pyfunction]
    fn mechanic(name: &str, kind: &str, chance: Option<&str>, keys: &str) -> String {
        dryspell_binding::mechanic_text(name, kind, chance, keys)
    }

    #[pyfunction]
    fn load(python: Python, path: PathBuf, options: &str) -> PyResult<(String, Vec<String>)> {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let open = |name: &str| dryspell_cli::read(&path.with_file_name(name));
        raised(python.detach(|| dryspell_workbench::import(&file, options, open)))
    }

    #[pyclass(frozen)]
    struct Rules(dryspell::Rules);

    #[pymethods]
    impl Rules {
        #[new]
        fn new(python: Python, text: &str) -> PyResult<Self> {
            raised(python.detach(|| dryspell::Rules::parse(text))).map(Self)
        }

        fn kinds(&self) -> Vec<(&str, &str)> {
            self.0.iter().map(|rule| (rule.name(), rule.kind())).collect()
        }

        fn ask(
            &self,
            python: Python,
            call: &str,
            options: &str,
            log: Option<PathBuf>,
        ) -> PyResult<String> {
            raised(python.detach(|| {
                let log = log.map(|path| dryspell_cli::read(&path)).transpose()?;
                dryspell_workbench::ask(&self.0, call, options, &log.unwrap_or_default())
            }))
        }
    }

    #[derive(FromPyObject)]
    enum Given {
        Text(PyBackedStr),
        Number(f64),
    }

    #[pyclass]
    struct Play(dryspell_binding::Play);

    #[pymethods]
    impl Play {
        #[new]
        fn new(rules: &Rules, seed: Option<&str>, secure: bool, roster: bool) -> PyResult<Self> {
            raised(dryspell_binding::Play::new(&rules.0, seed, secure, roster)).map(Self)
        }

        fn hit(&mut self, name: &str) -> PyResult<bool> {
            raised(self.0.hit(name))
        }

        fn hit_each(&mut self, name: &str, tries: u32) -> PyResult<Vec<bool>> {
            let mut hits = Vec::new();
            raised(self.0.hit_each(name, tries as usize, |_, hit| hits.push(hit))).map(|()| hits)
        }

        fn call(&mut self, call: &str, name: &str, value: Given) -> PyResult<f64> {
            let value = match &value {
                Given::Text(text) => Value::Text(text),
                Given::Number(number) => Value::Number(*number),
            };
            raised(self.0.call(call, name, value))
        }

        fn rows(&self) -> Vec<Row<'_>> {
            self.0.answer().rows().collect()
        }

        fn copy(&self) -> Self {
            Self(self.0.copy())
        }

        fn scope(&mut self, name: &str, epoch: &str) -> PyResult<Self> {
            raised(Value::Text(epoch).whole().and_then(|epoch| self.0.scope(name, epoch))).map(Self)
        }

        fn save_json(&self) -> PyResult<String> {
            Ok(raised(self.0.save())?.to_json())
        }

        fn save_bytes(&self) -> PyResult<Cow<'static, [u8]>> {
            Ok(raised(self.0.save())?.to_bytes().into())
        }

        fn load_bytes(&mut self, bytes: &[u8]) -> PyResult<()> {
            raised(Save::from_bytes(bytes).and_then(|save| self.0.load(&save)))
        }

        fn reload(&mut self, rules: &Rules) -> PyResult<()> {
            raised(self.0.reload(&rules.0))
        }

        fn state_hash(&mut self) -> PyResult<u64> {
            raised(self.0.state_hash())
        }
    }
}
