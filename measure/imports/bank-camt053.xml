<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02">
<BkToCstmrStmt><GrpHdr><MsgId>1</MsgId></GrpHdr>
<Stmt><Id>3</Id><Acct><Id><IBAN>DE02120300000055004417</IBAN></Id><Ccy>USD</Ccy></Acct>
<Bal><Tp><CdOrPrtry><Cd>OPBD</Cd></CdOrPrtry></Tp><Amt Ccy="USD">500.00</Amt><CdtDbtInd>CRDT</CdtDbtInd><Dt><Dt>2026-03-01</Dt></Dt></Bal>
<Bal><Tp><CdOrPrtry><Cd>CLBD</Cd></CdOrPrtry></Tp><Amt Ccy="USD">936.19</Amt><CdtDbtInd>CRDT</CdtDbtInd><Dt><Dt>2026-03-31</Dt></Dt></Bal>
<Ntry><Amt Ccy="USD">4.35</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>BOOK</Sts><BookgDt><Dt>2026-03-02</Dt></BookgDt><AcctSvcrRef>R20260</AcctSvcrRef>
  <NtryDtls><TxDtls><RltdPties><Dbtr><Nm>Jo Holder</Nm></Dbtr><Cdtr><Nm>SQ *BRAMBLE &amp; CO 0412</Nm></Cdtr></RltdPties></TxDtls></NtryDtls></Ntry>
<Ntry><Amt Ccy="USD">1875.10</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts>BOOK</Sts><BookgDt><Dt>2026-03-04</Dt></BookgDt><AcctSvcrRef>R20261</AcctSvcrRef>
  <NtryDtls><TxDtls><RltdPties><Cdtr><Nm>Jo Holder</Nm></Cdtr><Dbtr><Nm>ALDER JOINERY PAYROLL</Nm></Dbtr></RltdPties></TxDtls></NtryDtls></Ntry>
<Ntry><Amt Ccy="USD">1234.56</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>BOOK</Sts><BookgDt><Dt>2026-03-04</Dt></BookgDt><AcctSvcrRef>R20262</AcctSvcrRef>
  <NtryDtls><TxDtls><RltdPties><Dbtr><Nm>Jo Holder</Nm></Dbtr><Cdtr><Nm>Café Étoile</Nm></Cdtr></RltdPties></TxDtls></NtryDtls></Ntry>
<Ntry><Amt Ccy="USD">200.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>BOOK</Sts><BookgDt><Dt>2026-03-13</Dt></BookgDt><AcctSvcrRef>R20263</AcctSvcrRef>
  <NtryDtls><TxDtls><RltdPties><Dbtr><Nm>Jo Holder</Nm></Dbtr><Cdtr><Nm>TRANSFER TO SAVINGS</Nm></Cdtr></RltdPties></TxDtls></NtryDtls></Ntry>
<Ntry><Amt Ccy="USD">30.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>PDNG</Sts><BookgDt><Dt>2026-03-31</Dt></BookgDt><AcctSvcrRef>R20269</AcctSvcrRef>
  <NtryDtls><TxDtls><RltdPties><Dbtr><Nm>Jo Holder</Nm></Dbtr><Cdtr><Nm>FUEL STOP</Nm></Cdtr></RltdPties></TxDtls></NtryDtls></Ntry>
</Stmt></BkToCstmrStmt></Document>
