//! Frames as Arrow's C stream, which any version of polars, pyarrow or DuckDB can take.

use std::path::PathBuf;

use nhaudit::DataFrame;
use polars_arrow::array::{Array, StructArray};
use polars_arrow::ffi::export_iterator;
use polars_core::prelude::*;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::run::{caught, without_panic};

/// Rows that are in memory.
#[pyclass(frozen, module = "nhaudit._native")]
pub(crate) struct Table(pub DataFrame);

/// An audit that runs as its rows are read. Each reading audits the logs again.
#[pyclass(frozen, module = "nhaudit")]
pub(crate) struct Scan {
    pub paths: Vec<PathBuf>,
    pub options: nhaudit::Options,
}

#[pymethods]
impl Table {
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        // The protocol lets a producer keep its own schema.
        drop(requested_schema);
        capsule(py, &self.0, std::iter::once(Ok(self.0.clone())))
    }
}

#[pymethods]
impl Scan {
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        drop(requested_schema);
        let batches = caught(|| nhaudit::audit_batches(&self.paths, &self.options))?;
        let batches = batches.map_err(std::io::Error::other)?;
        let empty = batches.empty().clone();
        capsule(py, &empty, batches.map(|batch| batch.map_err(|error| error.to_string())))
    }
}

/// `like` has the columns of the `frames`.
fn capsule<'py>(
    py: Python<'py>,
    like: &DataFrame,
    frames: impl Iterator<Item = Result<DataFrame, String>> + Send + 'static,
) -> PyResult<Bound<'py, PyCapsule>> {
    let fields = like.schema().to_arrow(CompatLevel::newest()).into_iter_values().collect();
    let row = ArrowDataType::Struct(fields);
    let field = ArrowField::new("".into(), row.clone(), false);
    let mut arrays = frames.flat_map(move |frame| match frame {
        Ok(frame) => chunks(frame, &row).into_iter().map(Ok).collect(),
        Err(message) => vec![Err(message)],
    });
    // A panic cannot unwind through the C interface, nor can a message there hold a NUL.
    let next = move || without_panic(|| arrays.next()).unwrap_or_else(|bug| Some(Err(bug)));
    let failed = |message: String| PolarsError::ComputeError(message.replace('\0', "").into());
    let arrays = std::iter::from_fn(next).map(move |array| array.map_err(failed));
    PyCapsule::new_with_value(py, export_iterator(Box::new(arrays), field), c"arrow_array_stream")
}

fn chunks(mut frame: DataFrame, row: &ArrowDataType) -> Vec<Box<dyn Array>> {
    let batches = frame.align_chunks().iter_chunks(CompatLevel::newest(), false);
    let boxed = batches
        .map(|batch| StructArray::new(row.clone(), batch.len(), batch.into_arrays(), None).boxed());
    boxed.collect()
}
