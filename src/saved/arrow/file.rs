//! Writes the audit as an Arrow file.

use std::io::{self, Write};
use std::sync::{Arc, LazyLock};

use polars_arrow::datatypes::ArrowSchema;
use polars_arrow::io::ipc::write::{
    Compression, EncodedData, FileWriter, WriteOptions, encode_record_batch,
};
use polars_arrow::record_batch::RecordBatchT;

use super::array;
use crate::saved::checksum::{BLANK, Summing};
use crate::saved::{Account, Columns, GroupWriter};

const OPTIONS: WriteOptions = WriteOptions { compression: Some(Compression::LZ4) };

static SCHEMA: LazyLock<Arc<ArrowSchema>> = LazyLock::new(|| Arc::new(super::schema()));

pub(crate) struct ArrowWriter<W: Write>(FileWriter<Summing<W>>);

impl<W: Write> ArrowWriter<W> {
    pub(crate) fn new(out: W) -> io::Result<ArrowWriter<W>> {
        let file = FileWriter::try_new(Summing::new(out), Arc::clone(&SCHEMA), None, OPTIONS);
        file.map(ArrowWriter).map_err(io::Error::other)
    }
}

impl<W: Write + Send> GroupWriter for ArrowWriter<W> {
    type Group = EncodedData;
    type Out = W;

    fn encode(rows: usize, columns: impl Columns) -> io::Result<EncodedData> {
        let arrays = columns.map(|(column, values)| array(column.kind, &values, rows));
        let batch = RecordBatchT::try_new(rows, Arc::clone(&SCHEMA), arrays.collect());
        let mut encoded = EncodedData::default();
        encode_record_batch(&batch.map_err(io::Error::other)?, &OPTIONS, &mut encoded);
        Ok(encoded)
    }

    fn write(&mut self, group: EncodedData) -> io::Result<()> {
        self.0.write_encoded_record_batch(&group).map_err(io::Error::other)
    }

    fn finish(mut self, account: &Account) -> io::Result<W> {
        self.0
            .set_custom_schema_metadata(super::closing_schema(account)?.metadata().clone().into());
        self.0.set_custom_metadata(vec![("nhaudit.checksum".to_owned(), BLANK.to_owned())]);
        self.0.finish().map_err(io::Error::other)?;
        self.0.into_inner().finish()
    }
}
